package shop.store

import shop.model.{Item, Line, Money => Amount}
import util.Outcome

abstract class Table[K, V] {
  protected var rows: Map[K, V] = Map.empty
  def find(key: K): Option[V] = rows.get(key)
  def put(key: K, value: V): Unit = rows = rows.updated(key, value)
  def load(key: K): V = find(key).getOrElse(missing(key))
  protected def missing(key: K): V
}

class Catalogue extends Table[String, Item] {
  protected def missing(key: String): Item = Item(key, Amount.zero)
  def label(key: String): String = load(key).describe
  def labels(keys: List[String]): List[String] = keys.map(label)
}

class Stock(catalogue: Catalogue) {
  private val counts = new Stock.Counts
  lazy val spare: Stock.Counts = Stock.fresh()

  def receive(line: Line): Unit = {
    catalogue.put(line.item.name, line.item)
    counts.raise(line.item.name, line.count)
  }

  def take(name: String, count: Int): Outcome[Line] = {
    def isEnough = counts.load(name) >= count
    Outcome.when(isEnough) {
      spare.raise(name, -count)
      Line(catalogue.load(name), count)
    }
  }
}

object Stock {
  class Counts extends Table[String, Int] {
    protected def missing(key: String): Int = 0
    def raise(key: String, by: Int): Unit = put(key, load(key) + by)
  }

  def fresh(): Counts = new Counts
  def apply(): Stock = new Stock(new Catalogue)
}
