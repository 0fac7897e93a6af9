package dev.freshet.server.auth;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** Makes or reads a certificate and its key. */
final class Certificates {
  /** The keys of a Kubernetes Secret for TLS. */
  private static final String CHAIN = "tls.crt";

  private static final String KEY = "tls.key";
  private static final Duration VALIDITY = Duration.ofDays(3650);

  private Certificates() {}

  static KeyStore.PrivateKeyEntry selfSigned() throws GeneralSecurityException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
    generator.initialize(256);
    KeyPair keys = generator.generateKeyPair();
    X500Name name = new X500Name("CN=freshet");
    Instant start = Instant.now().minus(Duration.ofDays(1));
    try {
      Certificate certificate =
          new JcaX509CertificateConverter()
              .getCertificate(
                  new JcaX509v3CertificateBuilder(
                          name,
                          BigInteger.valueOf(start.toEpochMilli()),
                          Date.from(start),
                          Date.from(start.plus(VALIDITY)),
                          name,
                          keys.getPublic())
                      .build(
                          new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate())));
      return new KeyStore.PrivateKeyEntry(keys.getPrivate(), new Certificate[] {certificate});
    } catch (OperatorCreationException e) {
      throw new GeneralSecurityException(e);
    }
  }

  static List<FileTime> fileTimes(Path folder) throws IOException {
    return List.of(
        Files.getLastModifiedTime(folder.resolve(CHAIN)),
        Files.getLastModifiedTime(folder.resolve(KEY)));
  }

  static KeyStore.PrivateKeyEntry read(Path folder) throws IOException, GeneralSecurityException {
    Certificate[] chain;
    try (InputStream file = Files.newInputStream(folder.resolve(CHAIN))) {
      chain =
          CertificateFactory.getInstance("X.509")
              .generateCertificates(file)
              .toArray(new Certificate[0]);
    }
    if (chain.length == 0) {
      throw new IOException(CHAIN + " holds no certificate");
    }
    KeyFactory factory = KeyFactory.getInstance(chain[0].getPublicKey().getAlgorithm());
    return new KeyStore.PrivateKeyEntry(
        factory.generatePrivate(new PKCS8EncodedKeySpec(readKey(folder).getEncoded())), chain);
  }

  private static PrivateKeyInfo readKey(Path folder) throws IOException {
    try (Reader file = Files.newBufferedReader(folder.resolve(KEY));
        PEMParser pem = new PEMParser(file)) {
      for (Object part = pem.readObject(); part != null; part = pem.readObject()) {
        if (part instanceof PEMKeyPair) {
          return ((PEMKeyPair) part).getPrivateKeyInfo();
        }
        if (part instanceof PrivateKeyInfo) {
          return (PrivateKeyInfo) part;
        }
      }
    }
    throw new IOException(KEY + " holds no private key in PEM form without a passphrase");
  }
}
