package io.pinotext.standins;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/**
 * The two made-up Alibaba Cloud keys that the stand-ins know, and the steps of signing with one.
 */
public final class AliyunKeys {
  /** The secret of both keys. Tests look for it in logs. */
  public static final String SECRET = "stand-in-secret-6f1c2a";

  /** The token that goes with the temporary key. */
  public static final String STS_TOKEN = "stand-in-sts-token-93be07";

  static final String ID = "stand-in-key";
  static final String STS_ID = "STS.stand-in-key";
  static final String REGION = "cn-hangzhou";

  private AliyunKeys() {}

  static void requireKnown(String id, String token) {
    if (!id.equals(ID) && !id.equals(STS_ID)) {
      throw new Refused(403, "InvalidAccessKeyId", "The access key " + id + " does not exist.");
    }
    if (!token.equals(id.equals(STS_ID) ? STS_TOKEN : "")) {
      throw new Refused(403, "InvalidSecurityToken", "The token '" + token + "' is not valid.");
    }
  }

  /** The V4 signing key of a scope: date, region, product and terminator. */
  static byte[] signingKey(List<String> scope, String product) {
    if (scope.size() != 4 || !scope.subList(1, 3).equals(List.of(REGION, product))) {
      throw new Refused(400, "InvalidArgument", "Invalid signing region or product: " + scope);
    }
    byte[] key = ("aliyun_v4" + SECRET).getBytes(UTF_8);
    for (String step : scope) {
      key = new HmacUtils(HmacAlgorithms.HMAC_SHA_256, key).hmac(step);
    }
    return key;
  }

  /** The older signature of OSS, which is also MaxCompute's. */
  static String sha1Signature(byte[] key, Request request, String headerPrefix, String resource) {
    String text =
        String.join(
            "\n",
            request.method(),
            request.header("Content-MD5"),
            request.header("Content-Type"),
            request.header("Date"),
            request.headerLines(name -> name.startsWith(headerPrefix)) + resource);
    return Base64.getEncoder()
        .encodeToString(new HmacUtils(HmacAlgorithms.HMAC_SHA_1, key).hmac(text));
  }

  /** Parameters as signatures take them: one without a value has no equals sign. */
  static String query(Map<String, String> sorted, UnaryOperator<String> escape) {
    return sorted.entrySet().stream()
        .map(e -> e.getKey() + (e.getValue().isEmpty() ? "" : "=" + escape.apply(e.getValue())))
        .collect(Collectors.joining("&"));
  }
}
