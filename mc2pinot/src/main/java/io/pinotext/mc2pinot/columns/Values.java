package io.pinotext.mc2pinot.columns;

/** A growing list of values of one kind, held in primitive arrays. */
public sealed interface Values permits Numbers, Texts {
  int size();

  long heapBytes();

  /** Appends one value of a list of the same kind. */
  void add(Values other, int index);

  /** Forgets every value from {@code size} on. */
  void truncate(int size);

  /** A new list of this kind, with room for {@code capacity} values like these. */
  Values emptyLike(int capacity);
}
