package dev.freshet.cli.pipeline;

import dev.freshet.sql.parser.tree.SourceText;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives each statement of a pipeline a key by which a later start knows it: its text, and how often
 * that text came before. Moving a file, or adding to it, changes no key.
 */
final class StatementKeys {
  private final Map<String, Integer> occurrences = new HashMap<>();

  List<String> of(Script script) {
    List<String> keys = new ArrayList<>();
    for (SourceText statement : script.statements()) {
      String digest = digest(statement.text().replace("\r\n", "\n").strip());
      keys.add(digest + "." + occurrences.merge(digest, 1, Integer::sum));
    }
    return keys;
  }

  private static String digest(String text) {
    try {
      byte[] hash =
          MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
      return Base64.getUrlEncoder().withoutPadding().encodeToString(hash);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
