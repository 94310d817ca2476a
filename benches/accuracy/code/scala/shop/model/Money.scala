package shop.model

import util.Text.{pad, show => digits}

final class Money private (val cents: Long) {
  def plus(other: Money): Money = Money(cents + other.cents)
  def minus(other: Money): Money = this plus other.negated
  def negated: Money = times(-1)
  def times(factor: Int): Money = Money(cents * factor)
  def percent(rate: Int): Money = Money.apply(times(rate).cents / 100)
  def isZero: Boolean = cents == 0
  def describe: String = pad(digits(cents), 8)
}

object Money {
  def apply(cents: Long): Money = new Money(cents)
  def zero: Money = apply(0)
  def sum(all: List[Money]): Money = all.foldLeft(zero)((total, next) => total.plus(next))
}
