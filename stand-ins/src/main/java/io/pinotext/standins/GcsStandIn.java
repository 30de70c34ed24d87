package io.pinotext.standins;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;

/**
 * Google Cloud Storage's JSON API, and the token service that it trusts. A token is given only for
 * a claim signed with this stand-in's key.
 */
public final class GcsStandIn extends StoreStandIn {
  private static final Pattern OBJECTS =
      Pattern.compile("(?:/upload|/download)?/storage/v1/b/([^/]+)/o(?:/(.+))?");
  private static final String COMPOSE = "/compose";
  private static final int MOST_PARTS = 32;

  private final String token = UUID.randomUUID().toString();
  private final KeyPair keys;

  private GcsStandIn(Path root) {
    super(root);
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
      generator.initialize(2048);
      keys = generator.generateKeyPair();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  public static GcsStandIn start(Path root) {
    return listening(new GcsStandIn(root));
  }

  @Override
  public String credentialsJson() {
    String pem =
        Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(keys.getPrivate().getEncoded());
    return Json.write(
        Map.of(
            "type",
            "service_account",
            "client_email",
            "stand-in@example.invalid",
            "private_key",
            "-----BEGIN PRIVATE KEY-----\n" + pem + "\n-----END PRIVATE KEY-----\n",
            "token_uri",
            endpoint() + "/token",
            "endpoint",
            endpoint().toString()));
  }

  @Override
  Operation operation(Request request) {
    Matcher path = OBJECTS.matcher(request.path());
    if (!path.matches()) {
      return request.path().equals("/token") ? Operation.TOKEN : Operation.OTHER;
    }
    boolean onBucket = path.group(2) == null;
    return switch (request.method()) {
      case "GET" -> onBucket ? Operation.LIST : request.has("alt") ? Operation.GET : Operation.HEAD;
      case "POST" -> onBucket ? Operation.PUT : Operation.COMPLETE_UPLOAD;
      case "DELETE" -> Operation.DELETE;
      default -> Operation.OTHER;
    };
  }

  @Override
  Reply answer(Operation operation, Request request, byte[] body) throws IOException {
    if (operation == Operation.TOKEN) {
      return grantToken(Request.decodeForm(new String(body, UTF_8)).getOrDefault("assertion", ""));
    }
    Matcher path = OBJECTS.matcher(request.path());
    if (!request.header("Authorization").equals("Bearer " + token) || !path.matches()) {
      throw new Refused(401, "required", "Invalid Credentials");
    }
    String bucket = path.group(1);
    String key = path.group(2);
    return switch (operation) {
      case LIST -> list(bucket, request);
      case HEAD -> Reply.json(200, describe(key, Files.size(existing(bucket, key))));
      case GET -> get(existing(bucket, key), request.header("Range"));
      case PUT -> insert(bucket, body);
      case COMPLETE_UPLOAD ->
          compose(bucket, key.substring(0, key.length() - COMPOSE.length()), Json.read(body));
      case DELETE -> {
        Files.deleteIfExists(existing(bucket, key));
        yield Reply.empty(204);
      }
      default -> throw new Refused(405, "methodNotAllowed", "The stand-in does not do this.");
    };
  }

  private Reply grantToken(String claim) {
    int end = claim.lastIndexOf('.');
    try {
      Signature signature = Signature.getInstance("SHA256withRSA");
      signature.initVerify(keys.getPublic());
      signature.update(claim.substring(0, Math.max(0, end)).getBytes(UTF_8));
      if (signature.verify(Base64.getUrlDecoder().decode(claim.substring(end + 1)))) {
        return Reply.json(200, Map.of("access_token", token, "expires_in", 3600));
      }
    } catch (GeneralSecurityException e) {
      return Reply.json(400, Map.of("error", "invalid_request", "error_description", e.toString()));
    }
    return Reply.json(
        400, Map.of("error", "invalid_grant", "error_description", "Invalid JWT Signature."));
  }

  private static Map<String, String> describe(String key, long size) {
    return Map.of("name", key, "size", String.valueOf(size));
  }

  private Reply list(String bucket, Request request) {
    Listing page = list(bucket, request.parameter("prefix"), request.parameter("pageToken"));
    Map<String, Object> result = new HashMap<>();
    page.next().ifPresent(next -> result.put("nextPageToken", next));
    if (!page.sizes().isEmpty()) {
      result.put(
          "items",
          page.sizes().entrySet().stream().map(e -> describe(e.getKey(), e.getValue())).toList());
    }
    return Reply.json(200, result);
  }

  private static Reply get(Path file, String range) throws IOException {
    Reply reply = content(file, range);
    return range.isEmpty() ? reply.with("x-goog-hash", "crc32c=" + crc32c(file)) : reply;
  }

  private static String crc32c(Path file) throws IOException {
    int crc = (int) checksum(file, new CRC32C());
    return Base64.getEncoder().encodeToString(ByteBuffer.allocate(4).putInt(crc).array());
  }

  /** The body is multipart/related: the metadata, then the content. */
  private Reply insert(String bucket, byte[] body) throws IOException {
    String text = new String(body, ISO_8859_1);
    String boundary = text.substring(0, text.indexOf("\r\n"));
    String[] parts = text.split(Pattern.quote("\r\n" + boundary));
    JsonNode metadata = Json.read(afterHeaders(parts[0]));
    String key = metadata.path("name").asText();
    Path target = file(bucket, key);
    Path staged = stage(afterHeaders(parts[1]));
    if (metadata.has("crc32c") && !metadata.path("crc32c").asText().equals(crc32c(staged))) {
      Files.delete(staged);
      throw new Refused(400, "invalid", "Provided CRC32C doesn't match calculated CRC32C.");
    }
    long size = Files.size(staged);
    publish(staged, target);
    return Reply.json(200, describe(key, size));
  }

  private static byte[] afterHeaders(String part) {
    return part.substring(part.indexOf("\r\n\r\n") + 4).getBytes(ISO_8859_1);
  }

  private Reply compose(String bucket, String key, JsonNode request) throws IOException {
    List<Path> parts = new ArrayList<>();
    for (JsonNode source : request.path("sourceObjects")) {
      parts.add(existing(bucket, source.path("name").asText()));
    }
    if (parts.size() > MOST_PARTS) {
      throw new Refused(400, "invalid", "The number of source components exceeds the maximum.");
    }
    join(parts, file(bucket, key));
    return Reply.json(200, describe(key, Files.size(file(bucket, key))));
  }

  @Override
  Reply error(Refused error) {
    return Reply.json(
        error.status, Map.of("error", Map.of("code", error.status, "message", error.reason)));
  }
}
