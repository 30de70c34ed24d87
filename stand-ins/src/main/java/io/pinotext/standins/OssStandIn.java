package io.pinotext.standins;

import static io.pinotext.standins.Xml.element;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.codec.digest.DigestUtils;

/** Alibaba Cloud OSS: objects, listings, multipart uploads and CRC-64, signed with V4. */
public final class OssStandIn extends StoreStandIn {
  private static final String CRC = "x-oss-hash-crc64ecma";
  private static final String SOME_TIME = "2026-01-01T00:00:00.000Z";
  private static final int SMALLEST_PART = 100 << 10;

  private record Upload(String bucket, String key, Map<String, Path> parts) {}

  private final Map<String, Upload> uploads = new ConcurrentHashMap<>();
  private volatile boolean acceptsV1;

  private OssStandIn(Path root) {
    super(root);
  }

  public static OssStandIn start(Path root) {
    return listening(new OssStandIn(root));
  }

  @Override
  public String credentialsJson() {
    return credentials(Map.of("access_key_id", AliyunKeys.ID));
  }

  /** Temporary credentials, which work only together with their token. */
  public String stsCredentialsJson() {
    return credentials(
        Map.of("access_key_id", AliyunKeys.STS_ID, "security_token", AliyunKeys.STS_TOKEN));
  }

  private String credentials(Map<String, String> identity) {
    Map<String, String> fields = new HashMap<>(identity);
    fields.put("access_key_secret", AliyunKeys.SECRET);
    fields.put("endpoint", endpoint().toString());
    fields.put("region", AliyunKeys.REGION);
    return Json.write(fields);
  }

  /** Whether V1 signatures pass too, as on an old bucket. At first they do not. */
  public void acceptV1(boolean accept) {
    acceptsV1 = accept;
  }

  @Override
  Reply answer(Operation operation, Request request, byte[] body) throws IOException {
    String bucket = bucketAndKey(request)[0];
    String key = bucketAndKey(request)[1];
    OssSignature.verify(request, "/" + bucket + "/" + key, acceptsV1);
    Path file = file(bucket, key);
    String md5 = request.header("Content-MD5");
    if (!md5.isEmpty() && !md5.equals(Base64.getEncoder().encodeToString(DigestUtils.md5(body)))) {
      throw new Refused(400, "InvalidDigest", "The Content-MD5 is not that of the content.");
    }
    String id = request.parameter("uploadId");
    return switch (operation) {
      case LIST -> list(bucket, request);
      case HEAD -> content(existing(bucket, key), "");
      case GET -> get(existing(bucket, key), request);
      case PUT -> {
        Path staged = stage(body);
        Reply reply = stored(staged, Reply.empty(200));
        publish(staged, file);
        yield reply;
      }
      case DELETE -> delete(bucket, key.isEmpty() ? Xml.texts(body, "Key") : List.of(key));
      case BEGIN_UPLOAD -> begin(bucket, key);
      case UPLOAD_PART -> {
        Map<String, Path> parts = upload(id).parts;
        Path staged = stage(body);
        parts.put(request.parameter("partNumber"), staged);
        yield stored(staged, Reply.empty(200));
      }
      case COMPLETE_UPLOAD -> complete(id, Xml.texts(body, "PartNumber"), file);
      case ABORT_UPLOAD -> {
        discard(id);
        yield Reply.empty(204);
      }
      case LIST_UPLOADS -> listUploads(bucket, request.parameter("prefix"));
      default -> throw new Refused(405, "MethodNotAllowed", "The stand-in does not do this.");
    };
  }

  private static Reply stored(Path file, Reply reply) throws IOException {
    String crc = Long.toUnsignedString(checksum(file, new Crc64()));
    return reply.with(CRC, crc).with("ETag", '"' + crc + '"');
  }

  private static Reply get(Path file, Request request) throws IOException {
    String range = request.header("Range");
    return range.isEmpty() ? stored(file, content(file, "")) : content(file, range);
  }

  private Reply list(String bucket, Request request) {
    Listing page =
        list(bucket, request.parameter("prefix"), request.parameter("continuation-token"));
    List<Xml> objects = new ArrayList<>();
    page.sizes()
        .forEach(
            (key, size) ->
                objects.add(
                    element(
                        "Contents",
                        element("Key", key),
                        element("Size", size),
                        element("ETag", "\"0\""),
                        element("LastModified", SOME_TIME))));
    return Reply.xml(
        200,
        element(
            "ListBucketResult",
            element("Name", bucket),
            element("MaxKeys", PAGE),
            element("KeyCount", objects.size()),
            element("IsTruncated", page.next().isPresent()),
            page.next().stream().map(key -> element("NextContinuationToken", key)).toList(),
            objects));
  }

  private Reply delete(String bucket, List<String> keys) throws IOException {
    if (keys.size() > PAGE) {
      throw new Refused(400, "MalformedXML", "A request may delete at most 1000 objects.");
    }
    for (String key : keys) {
      if (Files.isRegularFile(file(bucket, key))) {
        Files.deleteIfExists(file(bucket, key));
      }
    }
    List<Xml> deleted = keys.stream().map(key -> element("Deleted", element("Key", key))).toList();
    return Reply.xml(200, element("DeleteResult", deleted));
  }

  private Reply begin(String bucket, String key) {
    String id = UUID.randomUUID().toString();
    uploads.put(id, new Upload(bucket, key, new ConcurrentHashMap<>()));
    return Reply.xml(
        200,
        element(
            "InitiateMultipartUploadResult",
            element("Bucket", bucket),
            element("Key", key),
            element("UploadId", id)));
  }

  private Upload upload(String id) {
    Upload upload = uploads.get(id);
    if (upload == null) {
      throw new Refused(404, "NoSuchUpload", "The specified upload does not exist.");
    }
    return upload;
  }

  private Reply complete(String id, List<String> numbers, Path file) throws IOException {
    Upload upload = upload(id);
    List<Path> parts = new ArrayList<>();
    for (String number : numbers) {
      Path part = upload.parts.get(number);
      boolean last = parts.size() == numbers.size() - 1;
      if (part == null || (!last && Files.size(part) < SMALLEST_PART)) {
        throw new Refused(400, "InvalidPart", "Part " + number + " is missing or too small.");
      }
      parts.add(part);
    }
    join(parts, file);
    discard(id);
    Xml result =
        element(
            "CompleteMultipartUploadResult",
            element("Bucket", upload.bucket),
            element("Key", upload.key),
            element("ETag", "\"0\""));
    return stored(file, Reply.xml(200, result));
  }

  private void discard(String id) throws IOException {
    for (Path part : upload(id).parts.values()) {
      Files.deleteIfExists(part);
    }
    uploads.remove(id);
  }

  private Reply listUploads(String bucket, String prefix) {
    List<Xml> found =
        uploads.entrySet().stream()
            .filter(e -> e.getValue().bucket.equals(bucket) && e.getValue().key.startsWith(prefix))
            .map(
                e ->
                    element(
                        "Upload",
                        element("Key", e.getValue().key),
                        element("UploadId", e.getKey()),
                        element("Initiated", SOME_TIME)))
            .toList();
    return Reply.xml(
        200,
        element(
            "ListMultipartUploadsResult",
            element("Bucket", bucket),
            element("MaxUploads", PAGE),
            element("IsTruncated", found.size() > PAGE),
            found.subList(0, Math.min(PAGE, found.size()))));
  }
}
