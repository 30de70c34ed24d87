package io.pinotext.sandbox;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** The controller's self-signed certificate, in the forms that its clients take. */
record Certificate(Path directory) {
  private static final String ALIAS = "controller";

  Path keyStore() {
    return directory.resolve("keystore.p12");
  }

  Path trustStore() {
    return directory.resolve("truststore.p12");
  }

  Path pem() {
    return directory.resolve("controller.pem");
  }

  /** Writes the three files, and returns a context that trusts the certificate. */
  SSLContext generate() throws Exception {
    Process keytool =
        new ProcessBuilder(
                ChildJvm.jdkTool("keytool"),
                "-genkeypair",
                "-alias",
                ALIAS,
                "-keyalg",
                "RSA",
                "-keysize",
                "2048",
                "-dname",
                "CN=" + Topology.HOST,
                "-ext",
                "SAN=dns:" + Topology.HOST + ",ip:127.0.0.1",
                "-keystore",
                keyStore().toString(),
                "-storepass",
                Sandbox.STORE_PASSWORD)
            .redirectErrorStream(true)
            .redirectOutput(directory.resolve("keytool.log").toFile())
            .start();
    if (keytool.waitFor() != 0) {
      throw new SandboxException(
          "keytool failed: " + Files.readString(directory.resolve("keytool.log")));
    }
    char[] password = Sandbox.STORE_PASSWORD.toCharArray();
    var certificate = KeyStore.getInstance(keyStore().toFile(), password).getCertificate(ALIAS);
    Files.writeString(
        pem(),
        "-----BEGIN CERTIFICATE-----\n%s\n-----END CERTIFICATE-----\n"
            .formatted(
                Base64.getMimeEncoder(64, new byte[] {'\n'})
                    .encodeToString(certificate.getEncoded())));
    KeyStore trusted = KeyStore.getInstance("PKCS12");
    trusted.load((InputStream) null, password);
    trusted.setCertificateEntry(ALIAS, certificate);
    try (OutputStream out = Files.newOutputStream(trustStore())) {
      trusted.store(out, password);
    }
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(trusted);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }
}
