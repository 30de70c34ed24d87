package io.pinotext.mc2pinot.parquet;

import java.io.IOException;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/**
 * A data page of either version, decompressed and taken apart.
 *
 * @param size its number of levels
 * @param repetitions all of them, or none if the leaf is not repeated
 * @param definitions null if the leaf is always present
 */
record Page(
    int size,
    int[] repetitions,
    @Nullable RunDecoder definitions,
    Encoding encoding,
    PageBytes values) {

  static int size(PageHeader header) {
    return header.isSetData_page_header_v2()
        ? header.getData_page_header_v2().getNum_values()
        : header.getData_page_header().getNum_values();
  }

  static Page open(
      PageHeader header, PageBytes body, CompressionCodec codec, Field leaf, PageBuffers buffers)
      throws IOException {
    int length = header.getUncompressed_page_size();
    if (header.isSetData_page_header_v2()) {
      DataPageHeaderV2 page = header.getData_page_header_v2();
      PageBytes repetitions = body.split(page.getRepetition_levels_byte_length());
      PageBytes definitions = body.split(page.getDefinition_levels_byte_length());
      PageBytes values =
          PageCodecs.decompress(
              page.isIs_compressed() ? codec : CompressionCodec.UNCOMPRESSED,
              body,
              length - repetitions.remaining() - definitions.remaining(),
              buffers);
      return of(size(header), repetitions, definitions, page.getEncoding(), values, leaf);
    }
    DataPageHeader page = header.getData_page_header();
    PageBytes all = PageCodecs.decompress(codec, body, length, buffers);
    PageBytes repetitions =
        levels(all, leaf.repetitionLevel(), page.getRepetition_level_encoding());
    PageBytes definitions =
        levels(all, leaf.definitionLevel(), page.getDefinition_level_encoding());
    return of(size(header), repetitions, definitions, page.getEncoding(), all, leaf);
  }

  private static PageBytes levels(PageBytes page, int highest, Encoding encoding)
      throws IOException {
    if (highest > 0 && encoding != Encoding.RLE) {
      throw new IOException("levels cannot be encoded as " + encoding);
    }
    return page.split(highest == 0 ? 0 : page.readInt());
  }

  private static Page of(
      int size,
      PageBytes repetitions,
      PageBytes definitions,
      Encoding encoding,
      PageBytes values,
      Field leaf) {
    int[] decoded = new int[leaf.repetitionLevel() == 0 ? 0 : size];
    RunDecoder.ofLevels(repetitions, leaf.repetitionLevel()).read(decoded, 0, decoded.length);
    int highest = leaf.definitionLevel();
    RunDecoder decoder = highest == 0 ? null : RunDecoder.ofLevels(definitions, highest);
    return new Page(size, decoded, decoder, encoding, values);
  }

  boolean usesDictionary() {
    return encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
  }
}
