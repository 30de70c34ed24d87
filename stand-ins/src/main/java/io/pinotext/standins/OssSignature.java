package io.pinotext.standins;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/** Checks the signature of a request to OSS. */
final class OssSignature {
  private static final Pattern V4 =
      Pattern.compile("OSS4-HMAC-SHA256 Credential=([^/]+)/([^,]+), ?Signature=(\\w+)");
  private static final Pattern V1 = Pattern.compile("OSS ([^:]+):(.+)");
  private static final Set<String> V1_PARAMETERS =
      Set.of("continuation-token", "delete", "partNumber", "uploadId", "uploads");

  private OssSignature() {}

  /** {@code resource} is {@code /bucket/key}. */
  static void verify(Request request, String resource, boolean acceptsV1) {
    Matcher v4 = V4.matcher(request.header("Authorization"));
    Matcher v1 = V1.matcher(request.header("Authorization"));
    String token = request.header("x-oss-security-token");
    if (v4.matches()) {
      AliyunKeys.requireKnown(v4.group(1), token);
      verifyV4(request, resource, v4.group(2), v4.group(3));
    } else if (v1.matches() && acceptsV1) {
      AliyunKeys.requireKnown(v1.group(1), token);
      SortedMap<String, String> parameters = request.parameters();
      parameters.keySet().retainAll(V1_PARAMETERS);
      String signed =
          resource + (parameters.isEmpty() ? "" : "?" + AliyunKeys.query(parameters, text -> text));
      byte[] key = AliyunKeys.SECRET.getBytes(UTF_8);
      require(AliyunKeys.sha1Signature(key, request, "x-oss-", signed), v1.group(2), signed);
    } else {
      throw new Refused(403, "AccessDenied", "The request is not signed with V4.");
    }
  }

  private static void verifyV4(Request request, String resource, String scope, String signature) {
    String canonical =
        String.join(
            "\n",
            request.method(),
            escape(resource).replace("%2F", "/"),
            AliyunKeys.query(request.parameters(), OssSignature::escape),
            request.headerLines(name -> name.matches("x-oss-.*|content-(type|md5)")),
            "",
            request.header("x-oss-content-sha256"));
    String text =
        String.join(
            "\n",
            "OSS4-HMAC-SHA256",
            request.header("x-oss-date"),
            scope,
            DigestUtils.sha256Hex(canonical));
    byte[] key = AliyunKeys.signingKey(List.of(scope.split("/")), "oss");
    require(new HmacUtils(HmacAlgorithms.HMAC_SHA_256, key).hmacHex(text), signature, canonical);
  }

  /** Like OSS, the error quotes the request, token and all. */
  private static void require(String expected, String given, String request) {
    if (!expected.equals(given)) {
      throw new Refused(403, "SignatureDoesNotMatch", "The signature does not match: " + request);
    }
  }

  private static String escape(String text) {
    return URLEncoder.encode(text, UTF_8)
        .replace("+", "%20")
        .replace("*", "%2A")
        .replace("%7E", "~");
  }
}
