package io.pinotext.mc2pinot.storage;

import com.aliyun.oss.ClientBuilderConfiguration;
import com.aliyun.oss.OSS;
import com.aliyun.oss.OSSClientBuilder;
import com.aliyun.oss.OSSException;
import com.aliyun.oss.common.auth.DefaultCredentialProvider;
import com.aliyun.oss.common.comm.SignVersion;
import com.aliyun.oss.common.utils.IOUtils;
import com.aliyun.oss.model.AbortMultipartUploadRequest;
import com.aliyun.oss.model.CompleteMultipartUploadRequest;
import com.aliyun.oss.model.DeleteObjectsRequest;
import com.aliyun.oss.model.GetObjectRequest;
import com.aliyun.oss.model.InitiateMultipartUploadRequest;
import com.aliyun.oss.model.ListMultipartUploadsRequest;
import com.aliyun.oss.model.ListObjectsV2Request;
import com.aliyun.oss.model.ListObjectsV2Result;
import com.aliyun.oss.model.OSSObject;
import com.aliyun.oss.model.ObjectMetadata;
import com.aliyun.oss.model.PartETag;
import com.aliyun.oss.model.UploadPartRequest;
import com.google.common.io.ByteSource;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** Alibaba Cloud OSS. */
final class OssApi implements ObjectApi {
  private static final int PAGE = 1000;

  /** The SDK's exceptions have no status, so these codes stand for 404 and for a lasting 4xx. */
  private static final Set<String> MISSING = Set.of("NoSuchKey", "NoSuchUpload");

  private static final Set<String> DENIED =
      Set.of(
          "AccessDenied",
          "AccessForbidden",
          "InvalidAccessKeyId",
          "InvalidArgument",
          "InvalidBucketName",
          "InvalidObjectName",
          "InvalidObjectState",
          "InvalidSecurityToken",
          "NoSuchBucket",
          "RequestTimeTooSkewed",
          "SecondLevelDomainForbidden",
          "SecurityTokenExpired",
          "SignatureDoesNotMatch",
          "UserDisable");

  private final OSS client;

  OssApi(StoreAccount.Oss account, Duration timeout) {
    ClientBuilderConfiguration config = new ClientBuilderConfiguration();
    config.setSignatureVersion(account.signsWithV4() ? SignVersion.V4 : SignVersion.V1);
    config.setConnectionTimeout((int) timeout.toMillis());
    config.setSocketTimeout((int) timeout.toMillis());
    config.setMaxErrorRetry(0);
    Secret token = account.securityToken();
    client =
        OSSClientBuilder.create()
            .endpoint(account.endpoint().toString())
            .region(account.region())
            .credentialsProvider(
                new DefaultCredentialProvider(
                    account.accessKeyId(),
                    account.accessKeySecret().value(),
                    token == null ? null : token.value()))
            .clientConfiguration(config)
            .build();
  }

  @Override
  public Limits limits() {
    return new Limits(10_000, PAGE);
  }

  @Override
  public Page list(Location folder, @Nullable String page) {
    ListObjectsV2Request request = new ListObjectsV2Request(folder.bucket());
    request.setPrefix(folder.prefix());
    request.setMaxKeys(PAGE);
    request.setContinuationToken(page);
    ListObjectsV2Result result = client.listObjectsV2(request);
    return new Page(
        result.getObjectSummaries().stream()
            .map(object -> new StoredFile(folder.withKey(object.getKey()), object.getSize()))
            .toList(),
        result.isTruncated() ? result.getNextContinuationToken() : null);
  }

  @Override
  public long size(Location file) {
    return client.getObjectMetadata(file.bucket(), file.key()).getContentLength();
  }

  @Override
  public void get(Location file, OutputStream out) throws IOException {
    OSSObject object = copy(new GetObjectRequest(file.bucket(), file.key()), out);
    // The SDK computes the CRC of a stream, but leaves the comparison to its caller.
    Checksums.verify(
        "CRC-64", object.getServerCRC(), IOUtils.getCRCValue(object.getObjectContent()));
  }

  @Override
  public void get(Location file, long first, long last, OutputStream out) throws IOException {
    GetObjectRequest request = new GetObjectRequest(file.bucket(), file.key());
    request.setRange(first, last);
    // Otherwise OSS answers a range that overshoots with the whole object.
    request.addHeader("x-oss-range-behavior", "standard");
    copy(request, out);
  }

  private OSSObject copy(GetObjectRequest request, OutputStream out) throws IOException {
    OSSObject object = client.getObject(request);
    try {
      object.getObjectContent().transferTo(out);
    } catch (IOException e) {
      // A plain close would read the rest first.
      object.forcedClose();
      throw e;
    }
    object.close();
    return object;
  }

  @Override
  public void put(Location file, ByteSource content) throws IOException {
    ObjectMetadata metadata = binary();
    metadata.setContentLength(content.size());
    metadata.setContentMD5(Checksums.contentMd5(content));
    client.putObject(file.bucket(), file.key(), content.openStream(), metadata);
  }

  private static ObjectMetadata binary() {
    ObjectMetadata metadata = new ObjectMetadata();
    metadata.setContentType(BINARY);
    return metadata;
  }

  @Override
  public Upload begin(Location file) {
    var request = new InitiateMultipartUploadRequest(file.bucket(), file.key(), binary());
    return new OssUpload(file, client.initiateMultipartUpload(request).getUploadId());
  }

  @Override
  public List<Upload> unfinished(Location folder) {
    ListMultipartUploadsRequest request = new ListMultipartUploadsRequest(folder.bucket());
    request.setPrefix(folder.prefix());
    return client.listMultipartUploads(request).getMultipartUploads().stream()
        .<Upload>map(upload -> new OssUpload(folder.withKey(upload.getKey()), upload.getUploadId()))
        .toList();
  }

  @Override
  public void delete(List<Location> files) throws IOException {
    List<String> keys = files.stream().map(Location::key).toList();
    var request = new DeleteObjectsRequest(files.get(0).bucket()).withKeys(keys);
    Set<String> deleted = new HashSet<>(client.deleteObjects(request).getDeletedObjects());
    // OSS leaves out of its answer what it did not delete. Asking again alone gets the reason.
    for (Location file : files) {
      if (!deleted.contains(file.key())) {
        client.deleteObject(file.bucket(), file.key());
      }
    }
  }

  @Override
  public Refusal explain(Throwable failure) {
    if (!(failure instanceof OSSException answer)) {
      return Refusal.unanswered(failure);
    }
    String code = String.valueOf(answer.getErrorCode());
    int status = MISSING.contains(code) ? 404 : DENIED.contains(code) ? 403 : 500;
    return Refusal.ofStatus(status, code + ": " + answer.getErrorMessage());
  }

  @Override
  public void close() {
    client.shutdown();
  }

  /** The SDK checks the CRC-64 of each part, and of the whole once it is complete. */
  private final class OssUpload implements Upload {
    private final Location file;
    private final String id;
    private final Map<Integer, PartETag> parts = new ConcurrentSkipListMap<>();

    OssUpload(Location file, String id) {
      this.file = file;
      this.id = id;
    }

    @Override
    public void send(int number, ByteSource content) throws IOException {
      var request =
          new UploadPartRequest(
              file.bucket(), file.key(), id, number, content.openStream(), content.size());
      parts.put(number, client.uploadPart(request).getPartETag());
    }

    @Override
    public void complete() {
      client.completeMultipartUpload(
          new CompleteMultipartUploadRequest(
              file.bucket(), file.key(), id, new ArrayList<>(parts.values())));
    }

    @Override
    public void abort() {
      client.abortMultipartUpload(new AbortMultipartUploadRequest(file.bucket(), file.key(), id));
    }
  }
}
