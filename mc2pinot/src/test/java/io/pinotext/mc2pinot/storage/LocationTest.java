package io.pinotext.mc2pinot.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinotext.mc2pinot.failure.BackfillException;
import java.nio.file.Path;
import org.testng.SkipException;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class LocationTest {
  @DataProvider
  public Object[][] spellings() {
    return new Object[][] {
      {"oss://bucket/a/b", "oss://bucket/a/b"},
      {" OSS://bucket//a/b// ", "oss://bucket/a/b"},
      {"oss://bucket", "oss://bucket"},
      {"oss://bucket/", "oss://bucket"},
      {"oss://oss-cn-hangzhou-internal.aliyuncs.com/bucket/a/", "oss://bucket/a"},
      {"oss://oss-cn-hangzhou.aliyuncs.com/bucket", "oss://bucket"},
      {"oss://bucket.oss-cn-hangzhou.aliyuncs.com/a", "oss://bucket/a"},
      {"oss://127.0.0.1:9000/bucket/a", "oss://bucket/a"},
      {"s3://dotted.bucket/a b/c%20d?e#f", "s3://dotted.bucket/a b/c%20d?e#f"},
      {"gs://under_score/a", "gs://under_score/a"},
      {"file:///data/a%20b+c/", "/data/a b+c"},
      {"file:/data/a b", "/data/a b"},
      {"file://localhost/data", "/data"},
      {"/data/x/../100%", "/data/100%"},
      {"relative/a:b", Path.of("relative/a:b").toAbsolutePath().toString()},
    };
  }

  @Test(dataProvider = "spellings")
  public void readsEverySpelling(String typed, String canonical) {
    Location location = Location.parse(typed);
    assertThat(location).hasToString(canonical).isEqualTo(Location.parse(canonical));
    assertThat(Location.of(location.toUri())).isEqualTo(location).hasSameHashCodeAs(location);
  }

  @Test
  public void theUriOfALocalFileLeadsBackToItInAnyAlphabet() {
    if (!"UTF-8".equals(System.getProperty("sun.jnu.encoding"))) {
      throw new SkipException("This locale has no such file names");
    }
    Path file = Path.of("/data/city=北京/café.parquet");
    assertThat(Path.of(Location.of(file).toUri())).isEqualTo(file);
  }

  @DataProvider
  public Object[][] mistakes() {
    return new Object[][] {
      {"hdfs://host/a", "no store for hdfs://"},
      {"oss:///a", "valid bucket"},
      {"oss://Bucket/a", "valid bucket"},
      {"oss://oss-cn-hangzhou.aliyuncs.com", "valid bucket"},
      {"oss://bucket/a/../b", "'..'"},
      {"file://data/a", "names a host"},
      {"file:///100%", "not a valid location"},
      {"oss://id:hunter2@oss-cn-hangzhou.aliyuncs.com/bucket", "credentials"},
      {"s3://id:hunter2/x@bucket/a", "credentials"},
    };
  }

  @Test(dataProvider = "mistakes")
  public void namesAMistake(String typed, String cause) {
    assertThatThrownBy(() -> Location.parse(typed))
        .isInstanceOf(BackfillException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  public void containsOnlyWhatLiesBelow() {
    Location folder = Location.parse("oss://bucket/a");
    assertThat(folder.relativize(folder.resolve("b/c"))).isEqualTo("b/c");
    assertThat(Location.parse("oss://bucket").relativize(folder)).isEqualTo("a");
    assertThat(folder.contains(Location.parse("oss://bucket/a_1"))).isFalse();
    assertThat(folder.contains(Location.parse("oss://other/a"))).isFalse();
    assertThat(folder.contains(Location.parse("s3://bucket/a"))).isFalse();
  }
}
