package io.pinotext.mc2pinot.parquet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** A node of a Parquet schema. */
final class Field {
  private static final int DEEPEST = 100;

  private final SchemaElement element;
  private final int definitionLevel;
  private final int repetitionLevel;
  private final int firstLeaf;
  private final List<Field> children = new ArrayList<>();
  private final List<Field> leaves = new ArrayList<>();

  static Field parse(List<SchemaElement> elements) throws IOException {
    Iterator<SchemaElement> rest = elements.iterator();
    Field root = new Field(rest, null, 0, 0);
    if (rest.hasNext()) {
      throw new IOException("its schema is no tree");
    }
    return root;
  }

  private Field(Iterator<SchemaElement> rest, @Nullable Field parent, int firstLeaf, int depth)
      throws IOException {
    if (depth > DEEPEST) {
      throw new IOException("its schema nests deeper than " + DEEPEST + " levels");
    }
    element = rest.next();
    this.firstLeaf = firstLeaf;
    FieldRepetitionType repetition = element.getRepetition_type();
    boolean repeated = repetition == FieldRepetitionType.REPEATED;
    boolean optional = repetition == FieldRepetitionType.OPTIONAL;
    definitionLevel = parent == null ? 0 : parent.definitionLevel + (repeated || optional ? 1 : 0);
    repetitionLevel = parent == null ? 0 : parent.repetitionLevel + (repeated ? 1 : 0);
    for (int i = 0; i < element.getNum_children(); i++) {
      Field child = new Field(rest, this, firstLeaf + leaves.size(), depth + 1);
      children.add(child);
      leaves.addAll(child.leaves);
    }
    if (parent != null && children.isEmpty() && element.isSetType()) {
      leaves.add(this);
    }
  }

  SchemaElement element() {
    return element;
  }

  String name() {
    return element.getName();
  }

  /** The least definition level at which this field is present. */
  int definitionLevel() {
    return definitionLevel;
  }

  /** How many repeated fields lead to this one, itself included. */
  int repetitionLevel() {
    return repetitionLevel;
  }

  /** The place of this field's first leaf among a row group's columns. */
  int firstLeaf() {
    return firstLeaf;
  }

  List<Field> children() {
    return children;
  }

  List<Field> leaves() {
    return leaves;
  }

  boolean isLeaf() {
    return children.isEmpty();
  }

  boolean isRepeated() {
    return element.getRepetition_type() == FieldRepetitionType.REPEATED;
  }

  boolean isList() {
    return wrapsRepeatedField()
        && (element.getConverted_type() == ConvertedType.LIST
            || (element.isSetLogicalType() && element.getLogicalType().isSetLIST()));
  }

  boolean isMap() {
    return wrapsRepeatedField()
        && !children.get(0).isLeaf()
        && (element.getConverted_type() == ConvertedType.MAP
            || element.getConverted_type() == ConvertedType.MAP_KEY_VALUE
            || (element.isSetLogicalType() && element.getLogicalType().isSetMAP()));
  }

  private boolean wrapsRepeatedField() {
    return children.size() == 1 && children.get(0).isRepeated();
  }

  /** A list's element, by the format's rules for the layouts of older writers. */
  Field listElement() {
    Field repeated = children.get(0);
    boolean isWrapper =
        repeated.children.size() == 1
            && !repeated.children.get(0).isRepeated()
            && !repeated.name().equals("array")
            && !repeated.name().equals(name() + "_tuple");
    return isWrapper ? repeated.children.get(0) : repeated;
  }

  boolean isListOfPrimitives() {
    return isLeaf() ? isRepeated() : !isRepeated() && isList() && listElement().isLeaf();
  }
}
