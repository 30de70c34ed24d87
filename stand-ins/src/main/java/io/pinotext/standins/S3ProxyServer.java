package io.pinotext.standins;

import java.net.URI;
import java.util.Properties;
import java.util.function.IntSupplier;
import org.gaul.s3proxy.AuthenticationType;
import org.gaul.s3proxy.S3Proxy;
import org.gaul.s3proxy.nio2blob.FilesystemNio2BlobProviderMetadata;
import org.jclouds.ContextBuilder;
import org.jclouds.blobstore.BlobStoreContext;

/**
 * S3Proxy over a folder. {@link S3StandIn} loads it apart from the caller's classes, so it shows
 * only the JDK's types. The number that it supplies is its port.
 */
public final class S3ProxyServer implements IntSupplier, AutoCloseable {
  private final BlobStoreContext files;
  private final S3Proxy proxy;

  public S3ProxyServer(String folder, String keyId, String secret) throws Exception {
    Properties settings = new Properties();
    settings.setProperty("jclouds.filesystem.basedir", folder);
    files =
        ContextBuilder.newBuilder(new FilesystemNio2BlobProviderMetadata())
            .credentials(keyId, secret)
            .overrides(settings)
            .build(BlobStoreContext.class);
    proxy =
        S3Proxy.builder()
            .blobStore(files.getBlobStore())
            .endpoint(URI.create("http://127.0.0.1:0"))
            .awsAuthentication(AuthenticationType.AWS_V4, keyId, secret)
            .build();
    proxy.start();
  }

  @Override
  public int getAsInt() {
    return proxy.getPort();
  }

  @Override
  public void close() throws Exception {
    proxy.stop();
    files.close();
  }
}
