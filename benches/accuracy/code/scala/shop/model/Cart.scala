package shop.model

import util.Text

case class Item(name: String, price: Money) {
  def describe: String = Text.join(name, price.describe)
  def isFree = price.isZero
}

case class Line(item: Item, count: Int) {
  def total: Money = item.price.times(count)
  def describe: String = s"$count of ${item.describe}"
}

class Cart(val lines: List[Line]) {
  def add(line: Line): Cart = new Cart(line :: lines)
  def add(item: Item, count: Int = 1): Cart = add(Line(item, count))
  def total: Money = Money.sum(lines.map(_.total))
  def first: Option[Line] = lines.headOption
  def gifts: List[String] = for (line <- lines if line.item.isFree) yield line.describe

  def headline: String = first match {
    case Some(Line(item, _)) => item.describe
    case None => Text.pad("empty")
  }
}

object Cart {
  def empty = new Cart(Nil)
  def of(items: Item*): Cart = items.foldLeft(empty)(_.add(_, 1))
}
