package dev.freshet.data.secret;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;

/** Certificates as a file, which is how MySQL's clients take their authorities. */
public final class TrustStores {
  private TrustStores() {}

  /**
   * A temporary JKS file of the certificates in some PEM text, and of others. The caller removes
   * it.
   */
  public static Path write(String pem, List<Certificate> others, String password)
      throws IOException, GeneralSecurityException {
    List<Certificate> certificates =
        new ArrayList<>(
            CertificateFactory.getInstance("X.509")
                .generateCertificates(
                    new ByteArrayInputStream(pem.getBytes(StandardCharsets.UTF_8))));
    certificates.addAll(others);
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    for (Certificate certificate : certificates) {
      store.setCertificateEntry("authority-" + store.size(), certificate);
    }
    Path file = Files.createTempFile("freshet-", ".jks");
    try (OutputStream out = Files.newOutputStream(file)) {
      store.store(out, password.toCharArray());
    }
    return file;
  }
}
