package dev.freshet.data.json;

import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Writes jsonb values as byte strings that are equal, and sort, as the values do in PostgreSQL. */
public final class JsonbOrder {
  private final ByteArrayOutputStream key = new ByteArrayOutputStream();

  private JsonbOrder() {}

  /** The value was read from a jsonb, so an object's keys are in their order. */
  public static byte[] key(JsonValue value) {
    JsonbOrder order = new JsonbOrder();
    // PostgreSQL sorts an empty array before everything, but only if it is the whole value.
    if (value.kind() != JsonValue.Kind.ARRAY || !value.children().isEmpty()) {
      order.write(value);
    }
    return order.key.toByteArray();
  }

  private void write(JsonValue value) {
    key.write(value.kind().ordinal());
    if (value.kind() == JsonValue.Kind.NUMBER) {
      writeNumber(new BigDecimal(value.spelling()).stripTrailingZeros());
    } else if (!value.isScalar()) {
      writeCount(value.children().size());
      for (int i = 0; i < value.children().size(); i++) {
        if (value.kind() == JsonValue.Kind.OBJECT) {
          writeString(value.keys().get(i));
        }
        write(value.children().get(i));
      }
    } else if (value.kind() != JsonValue.Kind.NULL) {
      writeString(value.text());
    }
  }

  /** The sign, the exponent and the digits. The last two are inverted below zero. */
  private void writeNumber(BigDecimal number) {
    int inversion = number.signum() < 0 ? -1 : 0;
    key.write(number.signum() + 1);
    writeCount(number.precision() - number.scale() ^ Integer.MIN_VALUE ^ inversion);
    number.unscaledValue().abs().toString().chars().forEach(digit -> key.write(digit ^ inversion));
    key.write(inversion);
  }

  private void writeCount(int count) {
    key.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(count).array());
  }

  private void writeString(String string) {
    key.writeBytes(string.getBytes(StandardCharsets.UTF_8));
    key.write(0);
  }
}
