package io.pinotext.mc2pinot.storage;

import com.google.api.client.googleapis.json.GoogleJsonResponseException;
import com.google.api.client.http.HttpRequestInitializer;
import com.google.api.client.http.HttpResponse;
import com.google.api.client.http.HttpResponseException;
import com.google.api.client.http.InputStreamContent;
import com.google.api.client.http.javanet.NetHttpTransport;
import com.google.api.client.json.gson.GsonFactory;
import com.google.api.services.storage.Storage;
import com.google.api.services.storage.StorageScopes;
import com.google.api.services.storage.model.ComposeRequest;
import com.google.api.services.storage.model.Objects;
import com.google.api.services.storage.model.StorageObject;
import com.google.auth.http.HttpCredentialsAdapter;
import com.google.auth.oauth2.ServiceAccountCredentials;
import com.google.common.base.Throwables;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.common.hash.HashingOutputStream;
import com.google.common.io.ByteSource;
import com.google.common.primitives.Ints;
import io.pinotext.mc2pinot.failure.BackfillException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Google Cloud Storage, through its JSON API. */
final class GcsApi implements ObjectApi {
  private static final Pattern CRC32C = Pattern.compile("crc32c=([A-Za-z0-9+/=]+)");

  private final Storage.Objects objects;

  GcsApi(StoreAccount.Gcs account, Duration timeout) {
    HttpRequestInitializer signer = new HttpCredentialsAdapter(credentials(account));
    Storage.Builder builder =
        new Storage.Builder(
            new NetHttpTransport(),
            GsonFactory.getDefaultInstance(),
            request -> {
              signer.initialize(request);
              request.setConnectTimeout((int) timeout.toMillis());
              request.setReadTimeout((int) timeout.toMillis());
              request.setLoggingEnabled(false);
            });
    if (account.endpoint() != null) {
      builder.setRootUrl(account.endpoint().toString());
    }
    objects = builder.setApplicationName("mc2pinot").build().objects();
  }

  private static ServiceAccountCredentials credentials(StoreAccount.Gcs account) {
    try {
      return ServiceAccountCredentials.newBuilder()
          .setClientEmail(account.clientEmail())
          .setPrivateKeyId(account.privateKeyId())
          .setPrivateKeyString(account.privateKey().value())
          .setTokenServerUri(account.tokenUri())
          .setScopes(List.of(StorageScopes.DEVSTORAGE_READ_WRITE))
          .setDefaultRetriesEnabled(false)
          .build();
    } catch (IOException | IllegalArgumentException e) {
      throw BackfillException.settings(
          "The private_key in " + account.setting() + " is not a PKCS #8 key.",
          "Set the variable to the content of the service account's key file, unchanged.");
    }
  }

  @Override
  public Limits limits() {
    return new Limits(32, 1);
  }

  @Override
  public Page list(Location folder, @Nullable String page) throws IOException {
    Objects result =
        objects
            .list(folder.bucket())
            .setPrefix(folder.prefix())
            .setPageToken(page)
            .setFields("items(name,size),nextPageToken")
            .execute();
    List<StorageObject> items = result.getItems() == null ? List.of() : result.getItems();
    return new Page(
        items.stream()
            .map(item -> new StoredFile(folder.withKey(item.getName()), item.getSize().longValue()))
            .toList(),
        result.getNextPageToken());
  }

  @Override
  public long size(Location file) throws IOException {
    return objects.get(file.bucket(), file.key()).execute().getSize().longValue();
  }

  @Override
  public void get(Location file, OutputStream out) throws IOException {
    HashingOutputStream hashed = new HashingOutputStream(Hashing.crc32c(), out);
    HttpResponse response = copy(objects.get(file.bucket(), file.key()), hashed);
    Matcher stored =
        CRC32C.matcher(
            String.join(",", response.getHeaders().getHeaderStringValues("x-goog-hash")));
    Checksums.verify("CRC-32C", stored.find() ? stored.group(1) : null, encode(hashed.hash()));
  }

  @Override
  public void get(Location file, long first, long last, OutputStream out) throws IOException {
    Storage.Objects.Get request = objects.get(file.bucket(), file.key());
    request.getRequestHeaders().setRange("bytes=" + first + "-" + last);
    copy(request, out);
  }

  private static HttpResponse copy(Storage.Objects.Get request, OutputStream out)
      throws IOException {
    // An object that is marked as gzipped must arrive as it is stored, to match its size.
    request.setReturnRawInputStream(true);
    HttpResponse response = request.executeMedia();
    try (InputStream in = response.getContent()) {
      if (in != null) {
        in.transferTo(out);
      }
    }
    return response;
  }

  private static String encode(HashCode crc32c) {
    return Base64.getEncoder().encodeToString(Ints.toByteArray(crc32c.asInt()));
  }

  @Override
  public void put(Location file, ByteSource content) throws IOException {
    StorageObject metadata =
        new StorageObject().setName(file.key()).setCrc32c(encode(content.hash(Hashing.crc32c())));
    Storage.Objects.Insert insert =
        objects.insert(
            file.bucket(), metadata, new InputStreamContent(BINARY, content.openStream()));
    insert.setDisableGZipContent(true).getMediaHttpUploader().setDirectUploadEnabled(true);
    insert.execute();
  }

  @Override
  public Upload begin(Location file) {
    return new Composite(file);
  }

  @Override
  public List<Upload> unfinished(Location folder) throws IOException {
    List<Upload> leftovers = new ArrayList<>();
    String next = null;
    do {
      Page page = list(folder, next);
      for (StoredFile file : page.files()) {
        if (file.location().isUnfinished()) {
          Composite leftover = new Composite(file.location());
          leftover.parts.add(file.location().key());
          leftovers.add(leftover);
        }
      }
      next = page.next();
    } while (next != null && leftovers.isEmpty());
    return leftovers;
  }

  @Override
  public void delete(List<Location> files) throws IOException {
    for (Location file : files) {
      try {
        objects.delete(file.bucket(), file.key()).execute();
      } catch (GoogleJsonResponseException e) {
        if (e.getStatusCode() != 404) {
          throw e;
        }
      }
    }
  }

  @Override
  public Refusal explain(Throwable failure) {
    // A refused key comes wrapped, from the token service.
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof HttpResponseException answer) {
        String reason =
            answer instanceof GoogleJsonResponseException json && json.getDetails() != null
                ? String.valueOf(json.getDetails().getMessage())
                : String.valueOf(answer.getContent());
        // The API has no codes that tell these from any other 404 and 400.
        int status =
            reason.contains("bucket does not exist")
                ? 403
                : reason.contains("CRC32C") ? 500 : answer.getStatusCode();
        return Refusal.ofStatus(status, "HTTP " + answer.getStatusCode() + ": " + reason);
      }
    }
    return Refusal.unanswered(failure);
  }

  @Override
  public void close() {}

  /** Parts go up as objects of their own, each with its CRC, and one request joins them. */
  private final class Composite implements Upload {
    private final Location file;
    private final Location stem;
    private final Set<String> parts = new ConcurrentSkipListSet<>();

    Composite(Location file) {
      this.file = file;
      this.stem = file.unfinished();
    }

    @Override
    public void send(int number, ByteSource content) throws IOException {
      // Three digits each, so that the names sort as the numbers do.
      String key = stem.key() + "-" + (100 + number);
      parts.add(key);
      put(file.withKey(key), content);
    }

    @Override
    public void complete() throws IOException {
      ComposeRequest request =
          new ComposeRequest()
              .setDestination(new StorageObject().setContentType(BINARY))
              .setSourceObjects(
                  parts.stream()
                      .map(key -> new ComposeRequest.SourceObjects().setName(key))
                      .toList());
      objects.compose(file.bucket(), file.key(), request).setDisableGZipContent(true).execute();
    }

    @Override
    public void abort() throws IOException {
      delete(parts.stream().map(file::withKey).toList());
    }

    @Override
    public boolean leavesParts() {
      return true;
    }
  }
}
