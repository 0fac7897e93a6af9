package dev.freshet.server.wire;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.Literal;
import dev.freshet.sql.client.ParameterText;
import dev.freshet.sql.result.ResultText;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** How a parameter or a result column is written. The order is that of the protocol's codes. */
public enum Format {
  TEXT {
    @Override
    public BytesVector encode(SqlType type, Vector column, ZoneId zone) {
      return ResultText.of(type, column, zone);
    }

    @Override
    public Literal decode(SqlType type, byte[] value, ZoneId zone) {
      return ParameterText.parse(type, Message.decode(value), zone);
    }
  },
  BINARY {
    @Override
    public BytesVector encode(SqlType type, Vector column, ZoneId zone) {
      return BinaryForm.encode(type, column);
    }

    @Override
    public Literal decode(SqlType type, byte[] value, ZoneId zone) {
      return BinaryForm.decode(type, value, zone);
    }
  };

  public abstract BytesVector encode(SqlType type, Vector column, ZoneId zone);

  public abstract Literal decode(SqlType type, byte[] value, ZoneId zone);

  /** Reads the codes for {@code count} values: none means text, and one stands for all. */
  public static List<Format> readList(Message message, int count) {
    List<Format> formats = new ArrayList<>();
    for (int left = message.readUnsignedShort(); left > 0; left--) {
      int code = message.readUnsignedShort();
      if (code >= values().length) {
        throw new FreshetException(
            SqlState.INVALID_PARAMETER_VALUE, "unsupported format code: " + code);
      }
      formats.add(values()[code]);
    }
    if (formats.size() <= 1) {
      return Collections.nCopies(count, formats.isEmpty() ? TEXT : formats.get(0));
    }
    if (formats.size() != count) {
      throw new FreshetException(
          SqlState.PROTOCOL_VIOLATION,
          "bind message has " + formats.size() + " formats for " + count + " values");
    }
    return formats;
  }
}
