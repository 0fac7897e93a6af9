package dev.freshet.engine.expression.function.text;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.Utf8;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.kernel.Arguments;
import dev.freshet.engine.expression.kernel.Result;
import dev.freshet.engine.expression.kernel.RowFunction;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.ZoneOffset;
import java.util.Base64;

/** Digests, and conversions between bytes and text. */
public final class EncodingFunctions {
  private static final int BASE64_LINE_LENGTH = 76;
  private static final TextForm BYTEA = TextForm.of(SqlType.BYTEA, ZoneOffset.UTC);

  private EncodingFunctions() {}

  public static RowFunction find(Call call) {
    switch (call.name()) {
      case "md5":
        return (in, out) -> out.string(hex(digest("MD5", in)));
      case "sha224":
      case "sha256":
      case "sha384":
      case "sha512":
        String algorithm = call.name().replace("sha", "SHA-");
        return (in, out) -> out.bytes(digest(algorithm, in));
      case "to_hex":
        long mask = call.argumentType(0).kind() == TypeKind.INTEGER ? 0xFFFF_FFFFL : -1;
        return (in, out) -> out.string(Long.toHexString(in.whole(0) & mask));
      case "encode":
        return (in, out) -> out.string(isHex(in) ? hex(in.bytes(0)) : base64(in.bytes(0)));
      case "decode":
        return EncodingFunctions::decode;
      case "convert_from":
      case "convert_to":
        return EncodingFunctions::convert;
      default:
        return null;
    }
  }

  private static byte[] digest(String algorithm, Arguments in) {
    try {
      MessageDigest digest = MessageDigest.getInstance(algorithm);
      digest.update(in.data(0), in.start(0), in.length(0));
      return digest.digest();
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("this Java runtime lacks " + algorithm, e);
    }
  }

  private static String hex(byte[] bytes) {
    BytesVector value = new BytesVector(1, bytes, new int[] {0}, new int[] {bytes.length}, null);
    return BYTEA.format(value, 0).substring("\\x".length());
  }

  /** A full line ends in a line break, even if it is the last. */
  private static String base64(byte[] bytes) {
    String text =
        Base64.getMimeEncoder(BASE64_LINE_LENGTH, new byte[] {'\n'}).encodeToString(bytes);
    return bytes.length > 0 && bytes.length % (BASE64_LINE_LENGTH / 4 * 3) == 0
        ? text + "\n"
        : text;
  }

  private static void decode(Arguments in, Result out) {
    if (isHex(in)) {
      BYTEA.parse("\\x" + in.string(0), out.builder());
      return;
    }
    String text = in.string(0).replaceAll("\\s", "");
    if (text.length() % 4 != 0) {
      throw new FreshetException(SqlState.INVALID_PARAMETER_VALUE, "invalid base64 end sequence");
    }
    try {
      out.bytes(Base64.getDecoder().decode(text));
    } catch (IllegalArgumentException e) {
      throw new FreshetException(
          SqlState.INVALID_PARAMETER_VALUE, "invalid base64 data: " + e.getMessage());
    }
  }

  private static boolean isHex(Arguments in) {
    String format = in.string(1);
    if (!"hex".equalsIgnoreCase(format) && !"base64".equalsIgnoreCase(format)) {
      throw new FreshetException(
          SqlState.INVALID_PARAMETER_VALUE,
          "unrecognized encoding: \"" + format + "\"; use hex or base64");
    }
    return "hex".equalsIgnoreCase(format);
  }

  private static void convert(Arguments in, Result out) {
    if (!"utf8".equalsIgnoreCase(in.string(1).replace("-", ""))) {
      throw new FreshetException(
          SqlState.FEATURE_NOT_SUPPORTED,
          "the encoding \"" + in.string(1) + "\" is not supported; use UTF8");
    }
    Utf8.check(in.data(0), in.start(0), in.end(0));
    out.copy(in, 0);
  }
}
