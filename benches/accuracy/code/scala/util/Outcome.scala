package util

sealed trait Outcome[+A] {
  def flatMap[B](next: A => Outcome[B]): Outcome[B]
  def map[B](change: A => B): Outcome[B] = flatMap(value => Outcome.done(change(value)))
  def orElse[B >: A](other: B): B
  def isDone: Boolean = map(_ => true).orElse(false)
}

final case class Done[A](value: A) extends Outcome[A] {
  def flatMap[B](next: A => Outcome[B]): Outcome[B] = next(value)
  def orElse[B >: A](other: B): B = value
}

final case class Failed(reason: String) extends Outcome[Nothing] {
  def flatMap[B](next: Nothing => Outcome[B]): Outcome[B] = this
  def orElse[B](other: B): B = other
  def describe: String = Text.join("failed", reason)
}

object Outcome {
  def done[A](value: A): Outcome[A] = Done(value)
  def fail(reason: String): Outcome[Nothing] = Failed(reason)
  def when[A](holds: Boolean)(value: => A): Outcome[A] = if (holds) done(value) else fail("refused")

  def describe(outcome: Outcome[Any]): String = outcome match {
    case failed: Failed => failed.describe
    case other => Text.show(other.isDone)
  }
}
