package io.pinotext.mc2pinot.parquet;

import io.pinotext.mc2pinot.read.JsonText;
import io.pinotext.mc2pinot.read.SourceColumn;
import io.pinotext.mc2pinot.read.SourceType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts a nested field's leaves together into lists and maps, with none of Parquet's wrappers. */
final class Assembler {
  private final Field top;
  private final List<LeafRows> leaves;
  private final List<SourceType> types;
  private final int[] nextLevel;
  private final int[] nextValue;

  private Assembler(Field top, List<LeafRows> leaves, List<SourceType> types) {
    this.top = top;
    this.leaves = leaves;
    this.types = types;
    nextLevel = new int[leaves.size()];
    nextValue = new int[leaves.size()];
  }

  static SourceColumn assemble(Field top, List<LeafRows> leaves, List<SourceType> types, int rows)
      throws IOException {
    Assembler assembler = new Assembler(top, leaves, types);
    Object[] result = new Object[rows];
    for (int row = 0; row < rows; row++) {
      result[row] = assembler.read(top);
    }
    for (int i = 0; i < leaves.size(); i++) {
      LeafRows leaf = leaves.get(i);
      if (assembler.nextLevel[i] != leaf.size() || assembler.nextValue[i] != leaf.present()) {
        throw new IOException("the parts of column " + top.name() + " do not match");
      }
    }
    return new SourceColumn.Boxed(result);
  }

  /** A field whose parent is present. */
  private @Nullable Object read(Field field) {
    if (field.isRepeated()) {
      return repeat(field, () -> readPresent(field)).toArray();
    }
    return skipIfAbsent(field) ? null : readPresent(field);
  }

  private Object readPresent(Field field) {
    if (field.isLeaf()) {
      int leaf = firstLeaf(field);
      LeafRows rows = leaves.get(leaf);
      nextLevel[leaf]++;
      int entry = Objects.checkIndex(nextValue[leaf]++, rows.present());
      int[] ids = rows.ids();
      return types.get(leaf).boxer().box(rows.values(), ids == null ? entry : ids[entry]);
    }
    Field first = field.children().get(0);
    if (field.isList()) {
      Field element = field.listElement();
      return repeat(first, () -> element == first ? readPresent(first) : read(element)).toArray();
    }
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    if (field.isMap()) {
      List<Field> pair = first.children();
      repeat(
          first, () -> map.put(key(read(pair.get(0))), pair.size() > 1 ? read(pair.get(1)) : null));
    } else {
      for (Field child : field.children()) {
        map.put(child.name(), child.leaves().isEmpty() ? null : read(child));
      }
    }
    return map;
  }

  private List<@Nullable Object> repeat(Field field, Item item) {
    List<@Nullable Object> items = new ArrayList<>();
    if (!skipIfAbsent(field)) {
      int leaf = firstLeaf(field);
      LeafRows rows = leaves.get(leaf);
      do {
        items.add(item.read());
      } while (nextLevel[leaf] < rows.size()
          && rows.repetitions()[nextLevel[leaf]] == field.repetitionLevel());
    }
    return items;
  }

  private boolean skipIfAbsent(Field field) {
    int leaf = firstLeaf(field);
    LeafRows rows = leaves.get(leaf);
    int level = rows.definitions()[Objects.checkIndex(nextLevel[leaf], rows.size())];
    if (level >= field.definitionLevel()) {
      return false;
    }
    for (int i = 0; i < field.leaves().size(); i++) {
      nextLevel[leaf + i]++;
    }
    return true;
  }

  private int firstLeaf(Field field) {
    return field.firstLeaf() - top.firstLeaf();
  }

  private static String key(@Nullable Object key) {
    Object plain = JsonText.plain(key);
    return plain instanceof String text ? text : JsonText.of(plain);
  }

  @FunctionalInterface
  private interface Item {
    @Nullable Object read();
  }
}
