package dev.freshet.connector.debezium.mysql;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.secret.TrustStores;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/**
 * Adds to the authorities that this process trusts, which are the only ones that Debezium's binlog
 * client can use. In a cluster the process has one job.
 */
final class TrustedAuthorities {
  /** The store holds only public certificates, but Java reads none from one without a password. */
  private static final String PASSWORD = "freshet";

  private static final Set<String> ADDED = new HashSet<>();

  private TrustedAuthorities() {}

  static synchronized void add(String pem) {
    if (ADDED.contains(pem)) {
      return;
    }
    try {
      List<Certificate> certificates = new ArrayList<>();
      TrustManagerFactory usual =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      usual.init((KeyStore) null);
      for (TrustManager manager : usual.getTrustManagers()) {
        certificates.addAll(List.of(((X509TrustManager) manager).getAcceptedIssuers()));
      }
      Path file = TrustStores.write(pem, certificates, PASSWORD);
      file.toFile().deleteOnExit();
      System.setProperty("javax.net.ssl.trustStoreType", "JKS");
      System.setProperty("javax.net.ssl.trustStorePassword", PASSWORD);
      System.setProperty("javax.net.ssl.trustStore", file.toString());
      ADDED.add(pem);
    } catch (GeneralSecurityException | IOException e) {
      throw new FreshetException(
          SqlState.INVALID_AUTHORIZATION, "cannot use the Secret's ca.crt: " + e.getMessage(), e);
    }
  }
}
