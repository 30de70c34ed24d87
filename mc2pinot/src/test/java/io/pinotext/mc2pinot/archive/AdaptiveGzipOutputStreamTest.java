package io.pinotext.mc2pinot.archive;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import org.testng.annotations.Test;

public class AdaptiveGzipOutputStreamTest {
  @Test
  public void anyMixOfStretchesUnzipsToItself() throws IOException {
    for (int seed = 0; seed < 12; seed++) {
      Random random = new Random(seed);
      ByteArrayOutputStream plain = new ByteArrayOutputStream();
      for (int part = 0; part < seed; part++) {
        byte[] bytes = new byte[seed % 3 == 0 ? 128 << 10 : random.nextInt(300_000)];
        int alphabet = new int[] {1, 4, 16, 256}[random.nextInt(4)];
        for (int i = 0; i < bytes.length; i++) {
          bytes[i] = (byte) random.nextInt(alphabet);
        }
        plain.write(bytes);
      }
      ByteArrayOutputStream packed = new ByteArrayOutputStream();
      try (OutputStream out = new AdaptiveGzipOutputStream(packed)) {
        plain.writeTo(out);
      }
      byte[] unzipped =
          new GZIPInputStream(new ByteArrayInputStream(packed.toByteArray())).readAllBytes();
      assertThat(Arrays.mismatch(unzipped, plain.toByteArray())).as("seed " + seed).isEqualTo(-1);
    }
  }
}
