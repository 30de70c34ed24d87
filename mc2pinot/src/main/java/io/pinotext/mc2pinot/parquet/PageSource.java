package io.pinotext.mc2pinot.parquet;

import io.pinotext.mc2pinot.columns.Values;
import io.pinotext.mc2pinot.read.FileBytes;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** The pages of one column chunk, read one at a time. */
final class PageSource {
  private static final int HEADER_BUFFER = 4096;

  private final Field leaf;
  private final ColumnMetaData chunk;
  private final InputStream in;
  private final PageBuffers buffers;
  private long levelsLeft;
  private @Nullable Values dictionary;

  PageSource(FileBytes bytes, Field leaf, ColumnMetaData chunk, PageBuffers buffers) {
    this.buffers = buffers;
    this.leaf = leaf;
    this.chunk = chunk;
    in =
        new BufferedInputStream(
            bytes.stream(Footer.start(chunk), Footer.end(chunk)), HEADER_BUFFER);
    levelsLeft = chunk.getNum_values();
  }

  boolean hasNext() {
    return levelsLeft > 0;
  }

  Values dictionary() throws IOException {
    if (dictionary == null) {
      throw new IOException("column " + leaf.name() + " lacks its dictionary");
    }
    return dictionary;
  }

  /** The next data page's header, to be followed by {@link #open} or {@link #skip}. */
  PageHeader nextHeader() throws IOException {
    while (hasNext()) {
      PageHeader header = readHeader();
      if (header.getType() == PageType.DICTIONARY_PAGE) {
        readDictionary(header);
      } else if (header.getType() == PageType.INDEX_PAGE) {
        skip(header);
      } else {
        levelsLeft -= Objects.checkIndex(Page.size(header), levelsLeft + 1);
        return header;
      }
    }
    throw new IOException("column " + leaf.name() + " has too few rows");
  }

  Page open(PageHeader header) throws IOException {
    return Page.open(header, readBody(header), chunk.getCodec(), leaf, buffers);
  }

  void skip(PageHeader header) throws IOException {
    in.skipNBytes(header.getCompressed_page_size());
  }

  private PageHeader readHeader() throws IOException {
    PageHeader header = Util.readPageHeader(in);
    long mostPlain = Math.max(1 << 20, chunk.getTotal_uncompressed_size());
    Objects.checkIndex(header.getCompressed_page_size(), chunk.getTotal_compressed_size());
    Objects.checkIndex(header.getUncompressed_page_size(), mostPlain);
    return header;
  }

  private PageBytes readBody(PageHeader header) throws IOException {
    int length = header.getCompressed_page_size();
    byte[] body = buffers.forStored(length);
    if (in.readNBytes(body, 0, length) != length) {
      throw new IOException("a page of column " + leaf.name() + " ends early");
    }
    if (header.isSetCrc()) {
      CRC32 crc = new CRC32();
      crc.update(body, 0, length);
      if ((int) crc.getValue() != header.getCrc()) {
        throw new IOException("a page of column " + leaf.name() + " fails its checksum");
      }
    }
    return new PageBytes(body, 0, length);
  }

  private void readDictionary(PageHeader header) throws IOException {
    if (dictionary != null) {
      throw new IOException("column " + leaf.name() + " has two dictionaries");
    }
    int length = header.getUncompressed_page_size();
    int size = header.getDictionary_page_header().getNum_values();
    Objects.checkIndex(size, length + 8L);
    PageBytes page = PageCodecs.decompress(chunk.getCodec(), readBody(header), length, buffers);
    Values values = ValueDecoders.newValues(leaf.element(), size, length);
    ValueDecoders.plain(leaf.element(), page).read(values, size);
    dictionary = values;
  }
}
