package dev.freshet.sql.access;

import com.ongres.saslprep.SaslPrep;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;

/** What a server keeps in place of a password: it can check a login, but cannot make one. */
public final class ScramVerifier {
  private static final int ITERATIONS = 4096;
  private static final int SALT_BYTES = 16;
  private static final int KEY_BITS = 256;
  private static final String KEY = "([A-Za-z0-9+/]{43}=)";
  private static final Pattern STORED_FORM =
      Pattern.compile("SCRAM-SHA-256\\$([1-9]\\d{0,6}):([A-Za-z0-9+/]{22}==)\\$" + KEY + ":" + KEY);
  private static final SecureRandom RANDOM = new SecureRandom();

  private final int iterations;
  private final String salt;
  private final byte[] storedKey;
  private final byte[] serverKey;

  private ScramVerifier(int iterations, String salt, byte[] storedKey, byte[] serverKey) {
    this.iterations = iterations;
    this.salt = salt;
    this.storedKey = storedKey;
    this.serverKey = serverKey;
  }

  public static ScramVerifier of(String password) {
    return of(password, randomBase64(SALT_BYTES));
  }

  /**
   * What to store for a password, which may be a stored form already, as from psql's {@code
   * \password}. It is null for an empty one, and the earlier form if the password is unchanged.
   */
  public static String toStore(String password, Optional<String> earlier) {
    if (password.isEmpty() || parse(password).isPresent()) {
      return password.isEmpty() ? null : password;
    }
    if (password.matches("md5[0-9a-f]{32}")) {
      throw new FreshetException(
          SqlState.FEATURE_NOT_SUPPORTED, "an MD5 password is not supported: use SCRAM-SHA-256");
    }
    return earlier
        .filter(
            stored ->
                parse(stored)
                    .filter(old -> of(password, old.salt).storedForm().equals(stored))
                    .isPresent())
        .orElseGet(() -> of(password).storedForm());
  }

  /** One that no password passes. The same seed gives the same salt, as a real user's would be. */
  public static ScramVerifier decoy(String seed) {
    byte[] salt = Arrays.copyOf(sha256(seed.getBytes(StandardCharsets.UTF_8)), SALT_BYTES);
    byte[] key = new byte[KEY_BITS / Byte.SIZE];
    RANDOM.nextBytes(key);
    return new ScramVerifier(ITERATIONS, base64(salt), key, key);
  }

  private static ScramVerifier of(String password, String salt) {
    PBEKeySpec spec =
        new PBEKeySpec(
            normalize(password).toCharArray(),
            Base64.getDecoder().decode(salt),
            ITERATIONS,
            KEY_BITS);
    try {
      byte[] salted =
          SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256").generateSecret(spec).getEncoded();
      return new ScramVerifier(
          ITERATIONS, salt, sha256(hmac(salted, "Client Key")), hmac(salted, "Server Key"));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Reads what {@link #storedForm} wrote, or gives nothing for any other text. */
  public static Optional<ScramVerifier> parse(String storedForm) {
    Matcher parts = STORED_FORM.matcher(storedForm);
    if (!parts.matches()) {
      return Optional.empty();
    }
    return Optional.of(
        new ScramVerifier(
            Integer.parseInt(parts.group(1)),
            parts.group(2),
            Base64.getDecoder().decode(parts.group(3)),
            Base64.getDecoder().decode(parts.group(4))));
  }

  /** The form of PostgreSQL's {@code pg_authid.rolpassword}. */
  public String storedForm() {
    return "SCRAM-SHA-256$"
        + iterations
        + ":"
        + salt
        + "$"
        + base64(storedKey)
        + ":"
        + base64(serverKey);
  }

  /** The attributes with which a client derives its key. */
  public String saltAndIterations() {
    return "s=" + salt + ",i=" + iterations;
  }

  public boolean accepts(byte[] proof, String transcript) {
    byte[] clientKey = hmac(storedKey, transcript);
    if (proof.length != clientKey.length) {
      return false;
    }
    for (int i = 0; i < clientKey.length; i++) {
      clientKey[i] ^= proof[i];
    }
    return MessageDigest.isEqual(sha256(clientKey), storedKey);
  }

  public String sign(String transcript) {
    return base64(hmac(serverKey, transcript));
  }

  public static String randomBase64(int byteCount) {
    byte[] bytes = new byte[byteCount];
    RANDOM.nextBytes(bytes);
    return base64(bytes);
  }

  public static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }

  /** Like libpq, takes a password that SASLprep prohibits as it is. */
  private static String normalize(String password) {
    try {
      return SaslPrep.saslPrep(password, true);
    } catch (IllegalArgumentException prohibited) {
      return password;
    }
  }

  private static byte[] hmac(byte[] key, String text) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(key, mac.getAlgorithm()));
      return mac.doFinal(text.getBytes(StandardCharsets.UTF_8));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private static byte[] sha256(byte[] bytes) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(bytes);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
