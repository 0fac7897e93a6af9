package dev.freshet.server.auth;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The server's side of one login, without channel binding. */
public final class ScramExchange {
  public static final String MECHANISM = "SCRAM-SHA-256";

  private static final int NONCE_BYTES = 18;
  private static final Pattern CLIENT_FIRST =
      Pattern.compile("([ny],,)(n=[^,]*,r=([^,]+)(?:,.*)?)");
  private static final Pattern CLIENT_FINAL =
      Pattern.compile("(c=([^,]+),r=([^,]+)(?:,.*)?),p=([A-Za-z0-9+/]{43}=)");

  private final ScramVerifier verifier;
  private final String channelBinding;
  private final String clientFirst;
  private final String nonce;

  public ScramExchange(ScramVerifier verifier, String clientFirstMessage) {
    Matcher parts = match(CLIENT_FIRST, clientFirstMessage);
    this.verifier = verifier;
    channelBinding = ScramVerifier.base64(parts.group(1).getBytes(StandardCharsets.UTF_8));
    clientFirst = parts.group(2);
    nonce = parts.group(3) + ScramVerifier.randomBase64(NONCE_BYTES);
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
