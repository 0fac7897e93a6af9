package dev.freshet.sync.record;

import dev.freshet.data.csv.CsvHeader;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The fields that some records have. It is immutable, and equal only to itself. */
public final class RecordShape {
  /** What it means that a column has no field. */
  public enum Rigour {
    /** Records leave out fields as they like, so the value is NULL. */
    LOOSE,
    /** A file's header names every column, so it may be a misspelling. */
    FILE,
    /** The fields are a table's columns at one moment, so it may have been dropped. */
    TABLE
  }

  /** The shape of a message's key that is one value, and stands for a target's primary key. */
  public static final RecordShape BARE_KEY =
      new RecordShape(
          Rigour.LOOSE,
          null,
          List.of(SourceField.observed("key", SqlType.TEXT, Encoding.SQL)),
          List.of());

  private final Rigour rigour;
  private final String table;
  private final List<SourceField> fields;
  private final List<String> key;
  private final Object family;
  private boolean oldRowsHaveOnlyTheKey;
  private volatile CsvHeader names;

  /**
   * @param table the source's name for its table, or null
   * @param key the fields of the source's primary key, if those are known
   */
  public RecordShape(Rigour rigour, String table, List<SourceField> fields, List<String> key) {
    this(rigour, table, fields, key, new Object());
  }

  private RecordShape(
      Rigour rigour, String table, List<SourceField> fields, List<String> key, Object family) {
    this.rigour = rigour;
    this.table = table;
    this.fields = List.copyOf(fields);
    this.key = List.copyOf(key);
    this.family = family;
  }

  /** The shape with one field replaced, or added at the end. Earlier rows fit it too. */
  public RecordShape with(int index, SourceField field) {
    List<SourceField> changed = new ArrayList<>(fields);
    if (index == fields.size()) {
      changed.add(field);
    } else {
      changed.set(index, field);
    }
    return new RecordShape(rigour, table, changed, key, family);
  }

  public RecordShape withKey(List<String> newKey) {
    return new RecordShape(rigour, table, fields, newKey, family);
  }

  /** The same shape, for a source that is known to log no more than the key of an old row. */
  public RecordShape withOnlyKeysInOldRows() {
    RecordShape copy = withKey(key);
    copy.oldRowsHaveOnlyTheKey = true;
    return copy;
  }

  public boolean oldRowsHaveOnlyTheKey() {
    return oldRowsHaveOnlyTheKey;
  }

  /** Whether one of the two grew from the other. */
  public boolean isRelatedTo(RecordShape other) {
    return family == other.family;
  }

  public Rigour rigour() {
    return rigour;
  }

  public Optional<String> table() {
    return Optional.ofNullable(table);
  }

  public List<SourceField> fields() {
    return fields;
  }

  public List<String> key() {
    return key;
  }

  /** The field that a name means, in any letter case and spacing; or -1. */
  public int indexOf(String name) {
    int[] found = names().fieldsOf(name);
    if (found.length > 1) {
      throw new FreshetException(
          SqlState.AMBIGUOUS_COLUMN, this + " has more than one column \"" + name + "\"");
    }
    return found.length == 0 ? -1 : found[0];
  }

  private CsvHeader names() {
    if (names == null) {
      names = new CsvHeader(fields.stream().map(SourceField::name).collect(Collectors.toList()));
    }
    return names;
  }

  @Override
  public String toString() {
    return rigour == Rigour.TABLE
        ? "the source's table " + table
        : (rigour == Rigour.FILE ? "the header (" : "the record (") + names() + ")";
  }
}
