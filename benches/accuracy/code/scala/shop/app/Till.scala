package shop.app

import shop.{Basket, log}
import shop.model.{Cart, Item, Line, Money}
import shop.pricing.{Percent, Rule, Seasonal}
import shop.store.Stock
import util.Outcome
import util.Text.*

enum Payment:
  case Cash, Card

  def fee(amount: Money): Money = this match
    case Cash => Money.zero
    case Card => amount.percent(2)

trait Printer[A]:
  def print(value: A): String

extension (cart: Cart) def receipt: String = join(cart.headline, cart.total.describe)

class Till(stock: Stock, rule: Rule):
  def sell(name: String, payment: Payment): Outcome[Money] =
    val taken = stock.take(name, 1)
    taken.map { line =>
      val due = rule.price(Cart.empty.add(line))
      due.plus(payment.fee(due))
    }

  def sellBoth(first: String, second: String): Outcome[Money] =
    for
      one <- sell(first, Payment.Cash)
      two <- sell(second, Payment.Card)
    yield one.minus(two)

  def close(basket: Basket)(using printer: Printer[Money]): Unit =
    log(printer.print(basket.total).shout)
    log(basket.receipt)

  // The parameter hides the method of the same name.
  def preview(sell: String => String): String = pad(sell("tea"))

object Till:
  def open(month: Int): Till =
    val stock = Stock()
    stock.receive(Line(Item("tea", Money(300)), 5))
    new Till(stock, Rule.forMonth(month))

  def compare(cart: Cart): String =
    new Seasonal().audit(cart)
    Rule.best(List(new Percent(5), new Seasonal), cart).name

  def main(arguments: Array[String]): Unit =
    import Outcome.describe
    log(describe(open(12).sellBoth("tea", "tea")))
    log(compare(Cart.of()))
