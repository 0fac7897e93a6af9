package dev.freshet.refresh.foreign;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.util.Map;
import java.util.TreeMap;

/** Options as a JSON object of strings. */
final class StoredOptions {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private StoredOptions() {}

  static String write(Map<String, String> options) {
    return MAPPER.valueToTree(new TreeMap<>(options)).toString();
  }

  static Map<String, String> read(String stored) {
    try {
      return MAPPER.readerForMapOf(String.class).readValue(stored);
    } catch (JsonProcessingException e) {
      throw new FreshetException(SqlState.DATA_CORRUPTED, "stored foreign options are damaged", e);
    }
  }
}
