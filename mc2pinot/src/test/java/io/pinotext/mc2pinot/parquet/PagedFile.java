package io.pinotext.mc2pinot.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.SizeStatistics;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.statistics.geospatial.GeospatialStatistics;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.GroupWriter;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;

/**
 * Writes what DuckDB does not and Hive does: many small pages with checksums, dictionaries that
 * overflow, version 2 pages and old annotations. The pages are encoded by parquet-java.
 */
final class PagedFile {
  private PagedFile() {}

  static byte[] write(MessageType schema, List<Group> rows, ParquetProperties properties)
      throws IOException {
    Map<ColumnDescriptor, Chunk> chunks = new LinkedHashMap<>();
    schema.getColumns().forEach(column -> chunks.put(column, new Chunk()));
    ColumnWriteStore store = properties.newColumnWriteStore(schema, chunks::get);
    RecordConsumer consumer = new ColumnIOFactory().getColumnIO(schema).getRecordWriter(store);
    rows.forEach(new GroupWriter(consumer, schema)::write);
    consumer.flush();
    store.flush();

    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.write("PAR1".getBytes(UTF_8));
    List<ColumnChunk> columns = new ArrayList<>();
    for (ColumnDescriptor column : schema.getColumns()) {
      Chunk chunk = chunks.get(column);
      int size = chunk.dictionary.size() + chunk.data.size();
      ColumnMetaData metadata =
          new ColumnMetaData(
              physical(column.getPrimitiveType()),
              List.of(),
              List.of(column.getPath()),
              CompressionCodec.UNCOMPRESSED,
              chunk.values,
              size,
              size,
              file.size());
      columns.add(new ColumnChunk(file.size()).setMeta_data(metadata));
      chunk.dictionary.writeTo(file);
      chunk.data.writeTo(file);
    }
    int footerStart = file.size();
    List<SchemaElement> elements = new ArrayList<>();
    describe(schema, elements);
    elements.get(0).setRepetition_type(FieldRepetitionType.REQUIRED);
    RowGroup group = new RowGroup(columns, footerStart, rows.size());
    Util.writeFileMetaData(new FileMetaData(1, elements, rows.size(), List.of(group)), file);
    BytesInput.fromInt(file.size() - footerStart).writeAllTo(file);
    file.write("PAR1".getBytes(UTF_8));
    return file.toByteArray();
  }

  @SuppressWarnings("deprecation")
  private static void describe(Type type, List<SchemaElement> elements) {
    SchemaElement element = new SchemaElement(type.getName());
    elements.add(
        element.setRepetition_type(FieldRepetitionType.valueOf(type.getRepetition().name())));
    if (type.getOriginalType() != null) {
      element.setConverted_type(ConvertedType.valueOf(type.getOriginalType().name()));
    }
    if (type.getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation decimal) {
      element.setScale(decimal.getScale()).setPrecision(decimal.getPrecision());
    }
    if (type instanceof PrimitiveType primitive) {
      element.setType(physical(primitive)).setType_length(primitive.getTypeLength());
    } else {
      element.setNum_children(type.asGroupType().getFieldCount());
      type.asGroupType().getFields().forEach(child -> describe(child, elements));
    }
  }

  private static org.apache.parquet.format.Type physical(PrimitiveType type) {
    return org.apache.parquet.format.Type.valueOf(
        type.getPrimitiveTypeName().name().replace("BINARY", "BYTE_ARRAY"));
  }

  private static org.apache.parquet.format.Encoding named(Encoding encoding) {
    return org.apache.parquet.format.Encoding.valueOf(encoding.name());
  }

  private static final class Chunk implements PageWriter {
    final ByteArrayOutputStream dictionary = new ByteArrayOutputStream();
    final ByteArrayOutputStream data = new ByteArrayOutputStream();
    long values;

    private static void write(PageHeader header, BytesInput body, OutputStream out)
        throws IOException {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      body.writeAllTo(bytes);
      CRC32 crc = new CRC32();
      crc.update(bytes.toByteArray());
      header.setCompressed_page_size(bytes.size()).setUncompressed_page_size(bytes.size());
      Util.writePageHeader(header.setCrc((int) crc.getValue()), out);
      bytes.writeTo(out);
    }

    @Override
    public void writeDictionaryPage(DictionaryPage page) throws IOException {
      DictionaryPageHeader header =
          new DictionaryPageHeader(page.getDictionarySize(), named(page.getEncoding()));
      write(
          new PageHeader(PageType.DICTIONARY_PAGE, 0, 0).setDictionary_page_header(header),
          page.getBytes(),
          dictionary);
    }

    @Override
    public void writePage(
        BytesInput bytes,
        int count,
        Statistics<?> statistics,
        Encoding repetitions,
        Encoding definitions,
        Encoding encoding)
        throws IOException {
      values += count;
      DataPageHeader header =
          new DataPageHeader(count, named(encoding), named(definitions), named(repetitions));
      write(new PageHeader(PageType.DATA_PAGE, 0, 0).setData_page_header(header), bytes, data);
    }

    @Override
    public void writePage(
        BytesInput bytes,
        int count,
        int rows,
        Statistics<?> statistics,
        Encoding repetitions,
        Encoding definitions,
        Encoding encoding)
        throws IOException {
      writePage(bytes, count, statistics, repetitions, definitions, encoding);
    }

    @Override
    public void writePage(
        BytesInput bytes,
        int count,
        int rows,
        Statistics<?> statistics,
        SizeStatistics sizes,
        GeospatialStatistics shapes,
        Encoding repetitions,
        Encoding definitions,
        Encoding encoding)
        throws IOException {
      writePage(bytes, count, statistics, repetitions, definitions, encoding);
    }

    @Override
    public void writePageV2(
        int rows,
        int nulls,
        int count,
        BytesInput repetitions,
        BytesInput definitions,
        Encoding encoding,
        BytesInput bytes,
        Statistics<?> statistics)
        throws IOException {
      values += count;
      DataPageHeaderV2 header =
          new DataPageHeaderV2(
              count,
              nulls,
              rows,
              named(encoding),
              (int) definitions.size(),
              (int) repetitions.size());
      write(
          new PageHeader(PageType.DATA_PAGE_V2, 0, 0).setData_page_header_v2(header),
          BytesInput.concat(repetitions, definitions, bytes),
          data);
    }

    @Override
    public void writePageV2(
        int rows,
        int nulls,
        int count,
        BytesInput repetitions,
        BytesInput definitions,
        Encoding encoding,
        BytesInput bytes,
        Statistics<?> statistics,
        SizeStatistics sizes,
        GeospatialStatistics shapes)
        throws IOException {
      writePageV2(rows, nulls, count, repetitions, definitions, encoding, bytes, statistics);
    }

    @Override
    public long getMemSize() {
      return data.size();
    }

    @Override
    public long allocatedSize() {
      return data.size();
    }

    @Override
    public String memUsageString(String prefix) {
      return prefix;
    }
  }
}
