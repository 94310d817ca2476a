package object shop {
  type Basket = shop.model.Cart

  def log(event: String): Unit = println(util.Text.pad(event, 40))
}
