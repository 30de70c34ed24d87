package io.pinotext.mc2pinot.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pinotext.mc2pinot.failure.BackfillException;
import java.net.URI;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** These only parse: no store is opened. */
public class StoreAccountTest {
  private static StoreAccount parse(Location.Scheme scheme, String json) {
    return StoreAccount.parse(scheme, json.replace('\'', '"'), "ACCOUNT");
  }

  private static String oss(String endpoint, String region) {
    return "{'access_key_id':'id','access_key_secret':'hunter2','endpoint':'%s','region':'%s'}"
        .formatted(endpoint, region);
  }

  @DataProvider
  public Object[][] regions() {
    return new Object[][] {
      {"oss-ap-southeast-5.aliyuncs.com", "jakarta", "ap-southeast-5"},
      {"http://oss-cn-hangzhou-internal.aliyuncs.com/", "", "cn-hangzhou"},
      {"oss-accelerate.aliyuncs.com", "oss-cn-beijing", "cn-beijing"},
      {
        "oss-cn-shanghai-finance-1-pub.aliyuncs.com",
        "cn-shanghai-finance-1",
        "cn-shanghai-finance-1"
      },
    };
  }

  @Test(dataProvider = "regions")
  public void signsForTheEndpointsRegion(String endpoint, String given, String signed) {
    assertThat(((StoreAccount.Oss) parse(Location.Scheme.OSS, oss(endpoint, given))).region())
        .isEqualTo(signed);
  }

  @Test
  public void usesHttpsUnlessToldOtherwise() {
    assertThat(((StoreAccount.Oss) parse(Location.Scheme.OSS, oss("host.invalid", "r"))).endpoint())
        .isEqualTo(URI.create("https://host.invalid"));
  }

  @Test
  public void readsAwsOwnFieldNames() {
    String json =
        "\uFEFF{\r\n'AccessKeyId':'id','SecretAccessKey':' hunter2 ','SessionToken':'hunter3',"
            + "'Region':'eu-west-1','Expiration':null}\r\n";
    assertThat(parse(Location.Scheme.S3, json))
        .isEqualTo(
            new StoreAccount.S3(
                "ACCOUNT",
                null,
                "eu-west-1",
                "id",
                new Secret("hunter2"),
                new Secret("hunter3"),
                false))
        .asString()
        .doesNotContain("hunter");
  }

  @DataProvider
  public Object[][] mistakes() {
    return new Object[][] {
      {"{'access_key_secret':hunter2}", "not a valid JSON object"},
      {"/etc/hunter2.json", "not a valid JSON object"},
      {"['hunter2']", "not a valid JSON object"},
      {oss("a", "b") + " hunter2", "not a valid JSON object"},
      {"{'access_key_secret':'hunter2','endpoint':' '}", "lacks access_key_id, endpoint"},
      {oss("host.invalid", ""), "lacks region"},
      {oss("https://id:hunter2@host.invalid", "r"), "endpoint in ACCOUNT"},
      {oss("ftp://host.invalid", "r"), "endpoint in ACCOUNT"},
      {oss("a", "b").replace("{", "{'signature_version':'2',"), "signature_version"},
    };
  }

  @Test(dataProvider = "mistakes")
  public void namesAMistakeWithoutQuotingIt(String json, String cause) {
    assertThatThrownBy(() -> parse(Location.Scheme.OSS, json))
        .isInstanceOf(BackfillException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }
}
