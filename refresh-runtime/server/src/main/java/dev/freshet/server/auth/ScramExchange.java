package dev.freshet.server.auth;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sql.access.ScramVerifier;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The server's side of one login. */
public final class ScramExchange {
  private static final String PLAIN = "SCRAM-SHA-256";

  /** Ties the login to the certificate, so that no one in between can pass it on. */
  private static final String BOUND = "SCRAM-SHA-256-PLUS";

  private static final String BOUND_HEADER = "p=tls-server-end-point,,";
  private static final int NONCE_BYTES = 18;
  private static final Pattern CLIENT_FIRST =
      Pattern.compile("([ny],,|" + BOUND_HEADER + ")(n=[^,]*,r=([^,]+)(?:,.*)?)");
  private static final Pattern CLIENT_FINAL =
      Pattern.compile("(c=([^,]+),r=([^,]+)(?:,.*)?),p=([A-Za-z0-9+/]{43}=)");

  private final ScramVerifier verifier;
  private final String channelBinding;
  private final String clientFirst;
  private final String nonce;

  /** The certificate's hash is there if the connection has TLS. */
  public ScramExchange(
      ScramVerifier verifier,
      Optional<byte[]> certificateHash,
      String mechanism,
      String clientFirstMessage) {
    Matcher parts = match(CLIENT_FIRST, clientFirstMessage);
    String header = parts.group(1);
    boolean isBound = BOUND.equals(mechanism);
    // With "y", the client says that it was not offered the binding, so the offer was tampered
    // with.
    if (!mechanisms(certificateHash).contains(mechanism)
        || isBound != BOUND_HEADER.equals(header)
        || certificateHash.isPresent() && header.startsWith("y")) {
      throw new FreshetException(
          SqlState.PROTOCOL_VIOLATION,
          "the client must log in with " + String.join(" or ", mechanisms(certificateHash)));
    }
    ByteArrayOutputStream binding = new ByteArrayOutputStream();
    binding.writeBytes(header.getBytes(StandardCharsets.UTF_8));
    certificateHash.filter(any -> isBound).ifPresent(binding::writeBytes);
    this.verifier = verifier;
    channelBinding = ScramVerifier.base64(binding.toByteArray());
    clientFirst = parts.group(2);
    nonce = parts.group(3) + ScramVerifier.randomBase64(NONCE_BYTES);
  }

  /** What the server offers, the best first. */
  public static List<String> mechanisms(Optional<byte[]> certificateHash) {
    return certificateHash.isPresent() ? List.of(BOUND, PLAIN) : List.of(PLAIN);
  }

  public String challenge() {
    return "r=" + nonce + "," + verifier.saltAndIterations();
  }

  /** The server's last message if the client proved that it knows the password, else nothing. */
  public Optional<String> finish(String clientFinalMessage) {
    Matcher parts = match(CLIENT_FINAL, clientFinalMessage);
    String transcript = clientFirst + "," + challenge() + "," + parts.group(1);
    boolean proven =
        parts.group(2).equals(channelBinding)
            && parts.group(3).equals(nonce)
            && verifier.accepts(Base64.getDecoder().decode(parts.group(4)), transcript);
    return proven ? Optional.of("v=" + verifier.sign(transcript)) : Optional.empty();
  }

  private static Matcher match(Pattern pattern, String message) {
    Matcher parts = pattern.matcher(message);
    if (!parts.matches()) {
      throw new FreshetException(SqlState.PROTOCOL_VIOLATION, "malformed SCRAM message");
    }
    return parts;
  }
}
