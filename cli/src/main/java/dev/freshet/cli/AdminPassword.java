package dev.freshet.cli;

import dev.freshet.cli.pipeline.TextFiles;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sql.access.ScramVerifier;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.util.Optional;
import java.util.function.Supplier;

/** The password of the user admin. Of a generated one, the warehouse keeps only a verifier. */
final class AdminPassword {
  private static final String VARIABLE = "FRESHET_ADMIN_PASSWORD";
  private static final String FILE = "admin.verifier";
  private static final int GENERATED_BITS = 128;

  private final ScramVerifier verifier;
  private final Supplier<String> announcement;

  private AdminPassword(ScramVerifier verifier, Supplier<String> announcement) {
    this.verifier = verifier;
    this.announcement = announcement;
  }

  static ScramVerifier requireFromEnvironment() {
    return fromEnvironment()
        .orElseThrow(
            () ->
                new FreshetException(
                    SqlState.INVALID_PASSWORD,
                    "set " + VARIABLE + " to the password for SQL clients"));
  }

  /** The environment's password, or else the one generated earlier, or else a new one. */
  static AdminPassword of(Path warehouseFolder) {
    Path file = warehouseFolder.toAbsolutePath().resolve(FILE);
    return fromEnvironment()
        .map(verifier -> new AdminPassword(verifier, () -> "Password: the value of " + VARIABLE))
        .orElseGet(() -> Files.exists(file) ? stored(file) : generated(file));
  }

  ScramVerifier verifier() {
    return verifier;
  }

  /** What to tell the user. A new password is kept only now, so that none is kept unseen. */
  String announce() {
    return announcement.get();
  }

  private static Optional<ScramVerifier> fromEnvironment() {
    return Optional.ofNullable(System.getenv(VARIABLE))
        .filter(password -> !password.isEmpty())
        .map(ScramVerifier::of);
  }

  private static AdminPassword stored(Path file) {
    String advice = "for a new one, delete " + file;
    ScramVerifier verifier =
        ScramVerifier.parse(TextFiles.read(file).strip())
            .orElseThrow(
                () ->
                    new FreshetException(
                        SqlState.DATA_CORRUPTED, "the stored password is damaged; " + advice));
    return new AdminPassword(verifier, () -> "Password: as shown at the first start; " + advice);
  }

  private static AdminPassword generated(Path file) {
    String password =
        new BigInteger(GENERATED_BITS, new SecureRandom()).toString(Character.MAX_RADIX);
    ScramVerifier verifier = ScramVerifier.of(password);
    return new AdminPassword(
        verifier,
        () -> {
          store(verifier, file);
          return "Password (shown only this once): " + password;
        });
  }

  private static void store(ScramVerifier verifier, Path file) {
    try {
      // A temporary file is readable by its owner alone.
      Path draft = Files.createTempFile(file.getParent(), FILE, ".new");
      Files.writeString(
          draft, verifier.storedForm() + "\n", StandardOpenOption.WRITE, StandardOpenOption.SYNC);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
