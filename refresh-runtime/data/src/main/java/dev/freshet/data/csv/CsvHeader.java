package dev.freshet.data.csv;

import dev.freshet.data.type.SqlType;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The names in a header row, which match columns in any letter case and with any spacing. */
public final class CsvHeader {
  private static final Pattern SPACES = Pattern.compile("[\\s\\h]+");
  private static final int MAX_SHOWN_CHARACTERS = 200;

  private final List<String> fields;
  private final List<String> columnNames;
  private final List<String> joinedNames;
  private RecordLayout layout;

  public CsvHeader(List<String> fields) {
    this.fields = fields;
    this.columnNames = fields.stream().map(CsvHeader::columnName).collect(Collectors.toList());
    this.joinedNames = columnNames.stream().map(CsvHeader::joined).collect(Collectors.toList());
  }

  /** Each named field as one would type it in SQL: {@code " Order ID"} gives {@code order_id}. */
  public List<String> columnNames() {
    return columnNames.stream().filter(name -> !name.isEmpty()).collect(Collectors.toList());
  }

  /** As they are written, also those without a name. */
  public List<String> fields() {
    return fields;
  }

  /** Equal for two spellings of one name. */
  public static String folded(String name) {
    return joined(columnName(name));
  }

  RecordLayout layout() {
    if (layout == null) {
      int[] named = IntStream.range(0, size()).filter(this::isNamed).toArray();
      List<CsvColumn> columns =
          columnNames().stream()
              .map(name -> CsvColumn.of(name, SqlType.TEXT))
              .collect(Collectors.toList());
      layout = RecordLayout.byName(this, columns, named);
    }
    return layout;
  }

  int size() {
    return fields.size();
  }

  /**
   * Whether the header is typed like {@code a, b, c}, with spaces that are not the columns' own.
   */
  boolean hasSpaceAfterEachDelimiter(List<String> columns) {
    return fields.stream()
        .skip(1)
        .allMatch(field -> field.startsWith(" ") && !columns.contains(field));
  }

  boolean isNamed(int field) {
    return field < size() && !columnNames.get(field).isEmpty();
  }

  /** The fields that could be this column: only those whose spelling is nearest to it. */
  public int[] fieldsOf(String column) {
    int[] found = indexesOf(fields, column);
    if (found.length == 0) {
      found = indexesOf(columnNames, columnName(column));
    }
    return found.length > 0 ? found : indexesOf(joinedNames, joined(columnName(column)));
  }

  public static String columnName(String field) {
    String spaced =
        SPACES.matcher(Normalizer.normalize(field, Normalizer.Form.NFC)).replaceAll(" ");
    return spaced.strip().toLowerCase(Locale.ROOT).replace(' ', '_').replace('-', '_');
  }

  private static String joined(String columnName) {
    return columnName.replace("_", "");
  }

  private static int[] indexesOf(List<String> names, String name) {
    return IntStream.range(0, names.size()).filter(i -> names.get(i).equals(name)).toArray();
  }

  @Override
  public String toString() {
    String all = String.join(", ", fields);
    return all.length() <= MAX_SHOWN_CHARACTERS
        ? all
        : all.substring(0, MAX_SHOWN_CHARACTERS) + "...";
  }
}
