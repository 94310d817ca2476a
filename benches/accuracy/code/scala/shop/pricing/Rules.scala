package shop
package pricing

import model._

trait Rule {
  def discount(cart: Cart): Money
  def name: String = "rule"
  def price(cart: Cart): Money = cart.total.minus(discount(cart))
  def describe(cart: Cart): String = name + price(cart).describe
}

class Percent(rate: Int) extends Rule {
  def discount(cart: Cart): Money = cart.total percent rate
  override def name: String = super.name + util.Text.show(rate.toLong)
}

class Seasonal extends Percent(10) with Audited {
  override def discount(cart: Cart): Money = {
    record(name)
    super.discount(cart).plus(bonus)
  }
  private def bonus: Money = Money(50)
}

trait Audited { self: Rule =>
  def record(event: String): Unit = log(event)
  def audit(cart: Cart): Unit = record(describe(cart))
}

object NoDiscount extends Rule {
  def discount(cart: Cart): Money = Money.zero
  def explain(cart: Cart): String = this.describe(cart)
}

object Rule {
  def best[R <: Rule](rules: List[R], cart: Cart): R = rules.minBy(rule => rule.price(cart).cents)
  def forMonth(month: Int): Rule = if (month == 12) new Seasonal else NoDiscount
}
