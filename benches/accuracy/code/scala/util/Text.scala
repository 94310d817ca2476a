package util

object Text {
  def pad(text: String, width: Int): String = text + repeat(" ", width - text.length)
  def pad(text: String): String = pad(text, 12)
  def repeat(text: String, times: Int): String = if (times <= 0) "" else text + repeat(text, times - 1)
  def show(number: Long): String = number.toString
  def show(flag: Boolean): String = if (flag) "yes" else "no"
  def join(parts: String*): String = parts.map(part => pad(part)).mkString

  implicit class Shouting(text: String) {
    def shout: String = pad(text).toUpperCase
  }
}
