package dev.freshet.engine.expression.function;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.Bitmap;
import dev.freshet.data.value.Dates;
import dev.freshet.data.value.Integers;
import dev.freshet.data.value.TimeZones;
import dev.freshet.data.value.Utf8;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.function.json.JsonKernels;
import dev.freshet.engine.expression.function.number.Floats;
import dev.freshet.engine.expression.function.number.Rescaling;
import dev.freshet.engine.expression.kernel.Kernel;
import dev.freshet.engine.expression.kernel.Operand;
import dev.freshet.engine.expression.kernel.RowFunction;
import dev.freshet.engine.expression.kernel.RowKernel;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/** Every cast that {@code Coercion} allows. */
public final class CastKernels {

  private CastKernels() {}

  /** True if every value of the source is a value of the target, and is held in the same way. */
  public static boolean changesNothing(SqlType source, SqlType target) {
    if (source.isArray() && target.isArray()) {
      return changesNothing(source.element(), target.element());
    }
    if (target.kind() == TypeKind.CHAR) {
      return source.kind().isString() && target.length() == 0;
    }
    if (target.kind().isText()) {
      boolean roomy =
          target.length() == 0 || source.length() > 0 && source.length() <= target.length();
      return source.kind().isText() && roomy;
    }
    if (isExact(source) && isExact(target)) {
      boolean narrows = source.kind() == TypeKind.NUMERIC && target.kind().isInteger();
      return !narrows && source.scale() == target.scale() && digits(source) <= digits(target);
    }
    return source.kind() == TypeKind.REAL && target.kind() == TypeKind.DOUBLE
        || source.kind() == TypeKind.TIME && target.kind() == TypeKind.INTERVAL
        || source.kind() == TypeKind.ROARINGBITMAP && target.kind() == TypeKind.BYTEA
        || source.kind() == TypeKind.BOOLEAN && target.kind() == TypeKind.INTEGER;
  }

  static Kernel of(Call call, ZoneId zone) {
    SqlType source = call.argumentType(0);
    SqlType target = call.type();
    boolean rescales = isExact(source) && target.kind() == TypeKind.NUMERIC;
    return RowKernel.strict(
        call, function(source, target, zone), rescales ? Rescaling.of(source, target) : null);
  }

  private static RowFunction function(SqlType source, SqlType target, ZoneId zone) {
    if (source.kind() == TypeKind.CHAR && target.kind().isText()) {
      TextForm form = TextForm.of(target, zone);
      return (in, out) ->
          form.parse(
              in.data(0),
              in.start(0),
              Utf8.endWithoutPadding(in.data(0), in.start(0), in.end(0)),
              out.builder());
    }
    if (source.kind().isString() || source.kind() == TypeKind.UNKNOWN || target.kind().isJson()) {
      TextForm form = TextForm.of(target, zone);
      return (in, out) -> form.parse(in.data(0), in.start(0), in.end(0), out.builder());
    }
    if (target.kind().isString()) {
      return toText(source, target, zone);
    }
    if (target.isArray()) {
      return eachElement(source.element(), target.element(), zone);
    }
    if (source.kind() == TypeKind.JSONB) {
      return JsonKernels.toScalar(target);
    }
    if (target.kind() == TypeKind.ROARINGBITMAP) {
      return (in, out) -> out.bytes(Bitmap.parse(in.bytes(0)).toBytes());
    }
    if (target.kind() == TypeKind.BOOLEAN) {
      return (in, out) -> out.truth(in.whole(0) != 0);
    }
    if (source.kind().isFloat()) {
      return fromFloat(source, target);
    }
    return isExact(source)
        ? fromExact(source, target)
        : betweenTimes(source.kind(), target.kind(), zone);
  }

  private static RowFunction eachElement(SqlType source, SqlType target, ZoneId zone) {
    Kernel cast = of(new Call(Casts.NAME, List.of(new ColumnReference(0, source)), target), zone);
    return (in, out) -> {
      Vector elements = in.elements(0);
      out.array(cast.applyOrThrow(elements.size(), Operand.of(elements)));
    };
  }

  private static RowFunction toText(SqlType source, SqlType target, ZoneId zone) {
    TextForm targetForm = TextForm.of(target, zone);
    if (source.kind() == TypeKind.BOOLEAN) {
      return (in, out) -> targetForm.parse(Boolean.toString(in.whole(0) != 0), out.builder());
    }
    TextForm sourceForm = TextForm.of(source, zone);
    return (in, out) ->
        targetForm.parse(sourceForm.format(in.vector(0), in.index(0)), out.builder());
  }

  private static RowFunction fromExact(SqlType source, SqlType target) {
    if (target.kind() == TypeKind.NUMERIC) {
      return (in, out) -> out.decimal(in.decimal(0));
    }
    if (target.kind() == TypeKind.REAL) {
      return (in, out) -> out.floating(Float.parseFloat(in.decimal(0).toString()));
    }
    if (target.kind() == TypeKind.DOUBLE) {
      return source.kind().isInteger()
          ? (in, out) -> out.floating(in.whole(0))
          : (in, out) -> out.floating(in.decimal(0).doubleValue());
    }
    return source.kind().isInteger()
        ? (in, out) -> out.whole(in.whole(0))
        : (in, out) -> out.whole(in.decimal(0).setScale(0, RoundingMode.HALF_UP).longValueExact());
  }

  private static RowFunction fromFloat(SqlType source, SqlType target) {
    if (target.kind() == TypeKind.NUMERIC) {
      MathContext digits =
          new MathContext(Floats.reliableDigits(source.kind()), RoundingMode.HALF_EVEN);
      return (in, out) -> {
        if (!Double.isFinite(in.floating(0))) {
          throw new FreshetException(
              SqlState.FEATURE_NOT_SUPPORTED, "cannot convert " + in.floating(0) + " to numeric");
        }
        out.decimal(new BigDecimal(in.floating(0), digits));
      };
    }
    if (target.kind().isFloat()) {
      return (in, out) -> {
        double value = in.floating(0);
        out.floating(
            Double.isFinite(value) && value != 0 ? Floats.checkRange(out.narrow(value)) : value);
      };
    }
    return (in, out) -> out.whole(Floats.toLong(in.floating(0)));
  }

  private static RowFunction betweenTimes(TypeKind source, TypeKind target, ZoneId zone) {
    ZoneId sourceZone = source == TypeKind.TIMESTAMPTZ ? zone : ZoneOffset.UTC;
    ZoneId targetZone = target == TypeKind.TIMESTAMPTZ ? zone : ZoneOffset.UTC;
    if (target == TypeKind.TIME) {
      return (in, out) -> out.whole(Dates.timeOf(TimeZones.toLocal(in.whole(0), sourceZone)));
    }
    return (in, out) -> {
      long value = in.whole(0);
      long local =
          source == TypeKind.DATE ? Dates.startOf(value) : TimeZones.toLocal(value, sourceZone);
      out.whole(
          target == TypeKind.DATE ? Dates.dayOf(local) : TimeZones.toInstant(local, targetZone));
    };
  }

  private static boolean isExact(SqlType type) {
    return type.kind().isInteger() || type.kind() == TypeKind.NUMERIC;
  }

  private static int digits(SqlType type) {
    return type.kind().isInteger() ? Integers.digits(type.kind()) : type.precision();
  }
}
