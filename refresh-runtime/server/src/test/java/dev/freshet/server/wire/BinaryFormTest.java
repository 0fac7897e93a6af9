package dev.freshet.server.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.engine.expression.Literal;
import dev.freshet.sql.client.ParameterText;
import java.time.ZoneOffset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The bytes are those of PostgreSQL's send functions, such as numeric_send. */
class BinaryFormTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "numeric # 0.00 # 0000000000000002",
        "numeric # 10000 # 00010001000000000001",
        "numeric # -0.000012 # 0001fffe4000000604b0",
        "numeric # 123456789012345678901234.50 # 000700050000000204d2162e23340d801ed204d21388",
        "bool # true # 01",
        "time # 00:00:03 # 00000000002dc6c0",
        "uuid # a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11 # a0eebc999c0b4ef8bb6d6bb9bd380a11",
        "jsonb # [1] # 015b315d",
        "int2[] # {} # 000000000000000000000015",
        "text[] # {a,NULL} # 00000001000000010000001900000002000000010000000161ffffffff",
        "int2 # -2 # fffe",
        "real # 0.1 # 3dcccccd",
        "float8 # -1e300 # fe37e43c8800759c",
        "date # 1999-12-31 # ffffffff",
        "timestamp # 1969-07-20 20:17:40.123456 # fffc96188bb04340",
        "timestamptz # 2021-06-01 12:00+02 # 000266b02c7ba800",
        "interval # 1 year -2 days 00:00:03 # 00000000002dc6c0fffffffe0000000c",
      })
  void writesAndReadsPostgresBytes(String typeName, String text, String hex) {
    Literal value = ParameterText.parse(SqlType.parse(typeName), text, ZoneOffset.UTC);
    byte[] expected = bytesOf(hex);
    assertThat(BinaryForm.encode(value.type(), value.value()).bytes(0)).isEqualTo(expected);
    assertThat(BinaryForm.decode(SqlType.parse(typeName), expected, ZoneOffset.UTC))
        .isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource({
    "int,0001",
    "date,7fffffff",
    "timestamp,7fffffffffffffff",
    "timestamp,8000000000000000",
    "numeric,00000000c0000000",
    "numeric,00010000000000002710",
    "numeric,00017fff000000000001",
    "time,ffffffffffffffff",
    "uuid,00",
    "jsonb,025b315d",
    "roaringbitmap,00",
    "int2[],0000000100000000000000157fffffff00000001",
    "text,ff",
    "text,00"
  })
  void refusesWhatIsNoValue(String typeName, String hex) {
    assertThatThrownBy(
            () -> BinaryForm.decode(SqlType.parse(typeName), bytesOf(hex), ZoneOffset.UTC))
        .isInstanceOf(FreshetException.class);
  }

  private static byte[] bytesOf(String hex) {
    return ((BytesVector) ParameterText.parse(SqlType.BYTEA, "\\x" + hex, ZoneOffset.UTC).value())
        .bytes(0);
  }
}
