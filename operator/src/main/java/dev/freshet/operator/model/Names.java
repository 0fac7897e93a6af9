package dev.freshet.operator.model;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Locale;
import java.util.regex.Pattern;

/** Names that Kubernetes accepts everywhere: DNS labels of at most 63 characters. */
public final class Names {
  private static final int MAX_LENGTH = 63;
  private static final int HASH_LENGTH = 10;
  private static final Pattern LABEL = Pattern.compile("[a-z]([-a-z0-9]*[a-z0-9])?");

  private Names() {}

  /**
   * The base followed by the suffix if that is valid. Otherwise the base is cleaned and shortened,
   * and a hash of it keeps distinct bases distinct.
   */
  public static String of(String base, String suffix) {
    String plain = base + suffix;
    if (plain.length() <= MAX_LENGTH && LABEL.matcher(plain).matches()) {
      return plain;
    }
    return unique(base, base, suffix);
  }

  /** A name that starts like the readable text and differs for each identity. */
  public static String unique(String readable, String identity, String suffix) {
    String cleaned =
        readable
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z0-9]+", "-")
            .replaceAll("^[^a-z]+|-$", "");
    String stem = cleaned.isEmpty() ? "freshet" : cleaned;
    String tail = "-" + hash(identity) + suffix;
    return stem.substring(0, Math.min(stem.length(), MAX_LENGTH - tail.length())) + tail;
  }

  /** A short digest, in hexadecimal. */
  public static String hash(String text) {
    try {
      byte[] digest =
          MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
      return String.format("%064x", new BigInteger(1, digest)).substring(0, HASH_LENGTH);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java runtime has SHA-256", e);
    }
  }
}
