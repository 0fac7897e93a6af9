package dev.freshet.sync.mapping;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.text.NumericForm;
import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.VectorBuilder;
import dev.freshet.engine.expression.RowErrors;
import dev.freshet.sync.record.Cell;
import dev.freshet.sync.record.RecordShape;
import dev.freshet.sync.record.SourceField;
import dev.freshet.sync.record.SourceRow;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;

/** A field, read as some type. */
final class FieldValue extends Formula {
  private final int index;
  private final SourceField field;
  private final String label;
  private final TextForm form;
  private final boolean[] isSql = new boolean[Cell.values().length];
  private final boolean blankIsNull;
  private final boolean refusesRounding;
  /** Spells an instant in the warehouse's zone, for a type that would drop its offset; or null. */
  private final TextForm localInstants;

  /** Whether a number may lose places on its way into the type. */
  enum Rounding {
    ALLOWED,
    REFUSED
  }

  FieldValue(
      RecordShape shape, int index, SqlType type, Rounding rounding, String label, Zones zones) {
    super(type);
    this.index = index;
    this.label = label;
    field = shape.fields().get(index);
    form = TextForm.of(type, zones.source);
    boolean dropsOffset =
        field.type().kind() == TypeKind.TIMESTAMPTZ
            && (type.kind() == TypeKind.TIMESTAMP || type.kind() == TypeKind.DATE);
    localInstants = dropsOffset ? TextForm.of(SqlType.TIMESTAMPTZ, zones.warehouse) : null;
    refusesRounding =
        rounding == Rounding.REFUSED
            && field.isDeclared()
            && type.element().kind() == TypeKind.NUMERIC
            && (field.type().element().scale() > type.element().scale()
                || field.type().element().scale() == SourceField.ANY_NUMBER.scale()
                || field.type().element().kind().isFloat());
    for (Cell cell : Cell.values()) {
      isSql[cell.ordinal()] =
          cell != Cell.ESCAPED
              && !dropsOffset
              && !refusesRounding
              && field.encoding().isSql(cell, type);
    }
    // Programs that quote every field write "" for no value, and no number or date is spelled so.
    blankIsNull = !field.isDeclared() && type.kind().isFixed();
  }

  @Override
  BitSet fields() {
    BitSet fields = new BitSet();
    fields.set(index);
    return fields;
  }

  @Override
  ColumnValues compute(EventRows rows) {
    int count = rows.rows.length;
    VectorBuilder out = VectorBuilder.of(type, count);
    RowErrors errors = new RowErrors(count);
    BitSet unchanged = new BitSet();
    BitSet absent = new BitSet();
    for (int at = 0; at < count; at++) {
      SourceRow row = rows.rows[at];
      Cell cell = row.cell(index);
      if (cell == Cell.ABSENT || cell == Cell.UNCHANGED) {
        (cell == Cell.ABSENT ? absent : unchanged).set(at);
      } else if (cell != Cell.NULL) {
        try {
          append(row, cell, out);
        } catch (FreshetException e) {
          errors.mark(at, appendLeniently(row, cell, out) ? null : e.in(label));
        }
      }
      if (out.size() == at) {
        out.appendNull();
      }
    }
    return new ColumnValues(out.build(), errors, unchanged, absent);
  }

  private void append(SourceRow row, Cell cell, VectorBuilder out) {
    if (cell == Cell.REPEATED) {
      throw new FreshetException(SqlState.DUPLICATE_COLUMN, "the record has it more than once");
    }
    if (blankIsNull && isBlank(row)) {
      return;
    }
    if (isSql[cell.ordinal()]) {
      form.parse(row.data(), row.start(index), row.end(index), out);
      return;
    }
    String text = decode(cell, row.text(index));
    if (text != null) {
      form.parse(localInstants == null ? checkPlaces(text) : localized(text), out);
    }
  }

  /** Some programs write every number of JSON as a float: 7.0, or 1e3. */
  private boolean appendLeniently(SourceRow row, Cell cell, VectorBuilder out) {
    if (cell != Cell.NUMBER || !type.kind().isInteger()) {
      return false;
    }
    try {
      form.parse(Long.toString(new BigDecimal(row.text(index)).longValueExact()), out);
      return true;
    } catch (ArithmeticException | NumberFormatException | FreshetException notWhole) {
      return false;
    }
  }

  private boolean isBlank(SourceRow row) {
    for (int at = row.start(index); at < row.end(index); at++) {
      if (row.data()[at] != ' ' && row.data()[at] != '\t') {
        return false;
      }
    }
    return true;
  }

  private String decode(Cell cell, String text) {
    try {
      return field.encoding().toSql(cell, text, type);
    } catch (FreshetException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new FreshetException(
          SqlState.INVALID_TEXT_REPRESENTATION,
          "\"" + text + "\" is not how the source's schema spells a " + field.type().name(),
          e);
    }
  }

  private String localized(String instant) {
    FixedBuilder value = new FixedBuilder(1);
    localInstants.parse(instant, value);
    return localInstants.format(value.build(), 0);
  }

  private String checkPlaces(String text) {
    for (String number : refusesRounding ? text.split("[{}\",]+") : new String[0]) {
      if (!number.isEmpty()
          && !number.equals("NULL")
          && placesOf(number) > type.element().scale()) {
        throw new FreshetException(
            SqlState.NUMERIC_OUT_OF_RANGE,
            number
                + " has more places than "
                + type.element()
                + " keeps: to round it, list the target's columns in the spec");
      }
    }
    return text;
  }

  private static int placesOf(String number) {
    byte[] utf8 = number.getBytes(StandardCharsets.UTF_8);
    return NumericForm.parseExactly(utf8, 0, utf8.length).stripTrailingZeros().scale();
  }
}
