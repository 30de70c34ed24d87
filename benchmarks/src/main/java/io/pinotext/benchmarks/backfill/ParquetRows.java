package io.pinotext.benchmarks.backfill;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.util.Set;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.apache.pinot.spi.data.readers.RecordReaderConfig;
import org.jspecify.annotations.Nullable;

/** The baseline's reader of Parquet, over parquet-java's groups. It knows the workloads' types. */
final class ParquetRows implements RecordReader {
  private static final long serialVersionUID = 1L;

  private File file = new File("");
  private transient @Nullable ParquetFileReader reader;
  private transient org.apache.parquet.io.@Nullable RecordReader<Group> groups;
  private long leftInFile;
  private long leftInRowGroup;

  @Override
  public void init(File file, @Nullable Set<String> fields, @Nullable RecordReaderConfig config)
      throws IOException {
    this.file = file;
    rewind();
  }

  @Override
  public void rewind() throws IOException {
    close();
    reader =
        ParquetFileReader.open(
            new LocalInputFile(file.toPath()),
            ParquetReadOptions.builder(new PlainParquetConfiguration()).build());
    leftInFile = reader.getRecordCount();
    leftInRowGroup = 0;
  }

  @Override
  public boolean hasNext() {
    return leftInFile > 0;
  }

  @Override
  public GenericRow next(GenericRow row) throws IOException {
    if (leftInRowGroup == 0) {
      MessageType schema = requireNonNull(reader).getFileMetaData().getSchema();
      PageReadStore pages = reader.readNextRowGroup();
      groups =
          new ColumnIOFactory()
              .getColumnIO(schema)
              .getRecordReader(pages, new GroupRecordConverter(schema));
      leftInRowGroup = pages.getRowCount();
    }
    leftInRowGroup--;
    leftInFile--;
    Group group = requireNonNull(groups).read();
    for (int field = 0; field < group.getType().getFieldCount(); field++) {
      row.putValue(group.getType().getFieldName(field), value(group, field));
    }
    return row;
  }

  private static @Nullable Object value(Group group, int field) {
    if (group.getFieldRepetitionCount(field) == 0) {
      return null;
    }
    Type type = group.getType().getType(field);
    if (!type.isPrimitive()) {
      Group list = group.getGroup(field, 0);
      Object[] elements = new Object[list.getFieldRepetitionCount(0)];
      for (int i = 0; i < elements.length; i++) {
        elements[i] = value(list.getGroup(0, i), 0);
      }
      return elements;
    }
    return switch (type.asPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN -> Boolean.valueOf(group.getBoolean(field, 0));
      case INT32 -> Integer.valueOf(group.getInteger(field, 0));
      case INT64 -> Long.valueOf(group.getLong(field, 0));
      case FLOAT -> Float.valueOf(group.getFloat(field, 0));
      case DOUBLE -> Double.valueOf(group.getDouble(field, 0));
      case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 -> group.getString(field, 0);
    };
  }

  @Override
  public void close() throws IOException {
    if (reader != null) {
      reader.close();
    }
  }
}
