package io.pinotext.mc2pinot.storage;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingOutputStream;
import com.google.common.io.ByteSource;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.apache.ApacheHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.LegacyMd5Plugin;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.ChecksumMode;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.S3Error;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.ServerSideEncryption;

/**
 * Amazon S3, and stores that speak its protocol. Uploads carry {@code Content-MD5} and no chunked
 * trailer, since OSS and several others refuse the SDK's newer checksums.
 */
final class S3Api implements ObjectApi {
  /** Answers with status 400 that are about the transfer rather than the request. */
  private static final Set<String> PASSING =
      Set.of("BadDigest", "IncompleteBody", "RequestTimeout", "XAmzContentSHA256Mismatch");

  private final S3Client client;

  S3Api(StoreAccount.S3 account, Duration timeout) {
    String secret = account.accessKeySecret().value();
    Secret token = account.securityToken();
    AwsCredentials credentials =
        token == null
            ? AwsBasicCredentials.create(account.accessKeyId(), secret)
            : AwsSessionCredentials.create(account.accessKeyId(), secret, token.value());
    client =
        S3Client.builder()
            .region(Region.of(account.region()))
            .endpointOverride(account.endpoint())
            .credentialsProvider(StaticCredentialsProvider.create(credentials))
            // The mode "auto", which the environment could choose, asks the metadata service.
            .defaultsMode(DefaultsMode.STANDARD)
            .serviceConfiguration(
                s3 -> s3.pathStyleAccessEnabled(account.pathStyle()).chunkedEncodingEnabled(false))
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .addPlugin(LegacyMd5Plugin.create())
            .overrideConfiguration(
                sdk ->
                    sdk.retryStrategy(AwsRetryStrategy.doNotRetry())
                        .defaultProfileFile(ProfileFile.aggregator().build()))
            .httpClientBuilder(
                ApacheHttpClient.builder()
                    .connectionTimeout(timeout)
                    .socketTimeout(timeout)
                    .maxConnections(1024))
            .build();
  }

  @Override
  public Limits limits() {
    return new Limits(10_000, 1000);
  }

  @Override
  public Page list(Location folder, @Nullable String page) throws IOException {
    ListObjectsV2Response result =
        client.listObjectsV2(
            list -> list.bucket(folder.bucket()).prefix(folder.prefix()).continuationToken(page));
    // The SDK reads an answer that broke off, or is no listing at all, as an empty folder.
    if (result.isTruncated() == null) {
      throw new IOException("the answer is not a whole listing");
    }
    return new Page(
        result.contents().stream()
            .map(object -> new StoredFile(folder.withKey(object.key()), object.size()))
            .toList(),
        result.isTruncated() ? result.nextContinuationToken() : null);
  }

  @Override
  public long size(Location file) {
    return client.headObject(head -> head.bucket(file.bucket()).key(file.key())).contentLength();
  }

  @Override
  @SuppressWarnings("deprecation") // An ETag is an MD5.
  public void get(Location file, OutputStream out) throws IOException {
    HashingOutputStream hashed = new HashingOutputStream(Hashing.md5(), out);
    // The SDK checks a CRC or SHA, if the object was stored with one.
    GetObjectResponse object =
        copy(file, GetObjectRequest.builder().checksumMode(ChecksumMode.ENABLED), hashed);
    Checksums.verify("MD5", md5(file, object), hashed.hash().toString());
  }

  /** The ETag is the MD5, except after a multipart upload, under KMS, or in a directory bucket. */
  private static @Nullable String md5(Location file, GetObjectResponse object) {
    String tag = String.valueOf(object.eTag()).replace("\"", "").toLowerCase(Locale.ROOT);
    ServerSideEncryption encryption = object.serverSideEncryption();
    boolean plain = encryption == null || encryption == ServerSideEncryption.AES256;
    return plain && tag.matches("[0-9a-f]{32}") && !file.bucket().endsWith("--x-s3") ? tag : null;
  }

  @Override
  public void get(Location file, long first, long last, OutputStream out) throws IOException {
    copy(file, GetObjectRequest.builder().range("bytes=" + first + "-" + last), out);
  }

  private GetObjectResponse copy(Location file, GetObjectRequest.Builder request, OutputStream out)
      throws IOException {
    ResponseInputStream<GetObjectResponse> in =
        client.getObject(request.bucket(file.bucket()).key(file.key()).build());
    try {
      in.transferTo(out);
    } catch (IOException | RuntimeException e) {
      in.abort();
      throw e;
    }
    in.close();
    return in.response();
  }

  @Override
  public void put(Location file, ByteSource content) throws IOException {
    String md5 = Checksums.contentMd5(content);
    client.putObject(
        put -> put.bucket(file.bucket()).key(file.key()).contentMD5(md5), body(content));
  }

  private static RequestBody body(ByteSource content) throws IOException {
    return RequestBody.fromContentProvider(
        () -> Uncheck.get(content::openStream), content.size(), BINARY);
  }

  @Override
  public Upload begin(Location file) {
    String id =
        client
            .createMultipartUpload(
                create -> create.bucket(file.bucket()).key(file.key()).contentType(BINARY))
            .uploadId();
    return new S3Upload(file, id);
  }

  @Override
  public List<Upload> unfinished(Location folder) {
    return client
        .listMultipartUploads(list -> list.bucket(folder.bucket()).prefix(folder.prefix()))
        .uploads()
        .stream()
        .<Upload>map(upload -> new S3Upload(folder.withKey(upload.key()), upload.uploadId()))
        .toList();
  }

  @Override
  public void delete(List<Location> files) {
    String bucket = files.get(0).bucket();
    List<ObjectIdentifier> keys =
        files.stream().map(file -> ObjectIdentifier.builder().key(file.key()).build()).toList();
    List<S3Error> refused =
        client
            .deleteObjects(delete -> delete.bucket(bucket).delete(d -> d.objects(keys).quiet(true)))
            .errors();
    // A batch succeeds whatever becomes of its keys. Alone, a key fails with a status.
    for (S3Error error : refused) {
      client.deleteObject(delete -> delete.bucket(bucket).key(error.key()));
    }
  }

  @Override
  public Refusal explain(Throwable failure) {
    if (!(failure instanceof S3Exception answer) || answer.awsErrorDetails() == null) {
      return Refusal.unanswered(failure);
    }
    String code = answer.awsErrorDetails().errorCode();
    if (code == null) {
      return Refusal.ofStatus(answer.statusCode(), "HTTP " + answer.statusCode());
    }
    int status =
        code.equals("NoSuchBucket") ? 403 : PASSING.contains(code) ? 500 : answer.statusCode();
    return Refusal.ofStatus(status, code + ": " + answer.awsErrorDetails().errorMessage());
  }

  @Override
  public void close() {
    client.close();
  }

  private final class S3Upload implements Upload {
    private final Location file;
    private final String id;
    private final Map<Integer, CompletedPart> parts = new ConcurrentSkipListMap<>();

    S3Upload(Location file, String id) {
      this.file = file;
      this.id = id;
    }

    @Override
    public void send(int number, ByteSource content) throws IOException {
      String md5 = Checksums.contentMd5(content);
      String tag =
          client
              .uploadPart(
                  part ->
                      part.bucket(file.bucket())
                          .key(file.key())
                          .uploadId(id)
                          .partNumber(number)
                          .contentMD5(md5),
                  body(content))
              .eTag();
      parts.put(number, CompletedPart.builder().partNumber(number).eTag(tag).build());
    }

    @Override
    public void complete() {
      client.completeMultipartUpload(
          complete ->
              complete
                  .bucket(file.bucket())
                  .key(file.key())
                  .uploadId(id)
                  .multipartUpload(upload -> upload.parts(parts.values())));
    }

    @Override
    public void abort() {
      client.abortMultipartUpload(
          abort -> abort.bucket(file.bucket()).key(file.key()).uploadId(id));
    }
  }
}
