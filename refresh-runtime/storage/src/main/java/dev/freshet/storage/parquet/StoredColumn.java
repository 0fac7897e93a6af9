package dev.freshet.storage.parquet;

import dev.freshet.data.type.SqlType;

/** A column as files know it. Readers find it by its Iceberg field id, never by its name. */
public final class StoredColumn {
  /** In a position-delete file, the data file that holds the deleted row. */
  public static final StoredColumn DELETE_FILE_PATH =
      new StoredColumn(Integer.MAX_VALUE - 101, "file_path", SqlType.TEXT);

  /** In a position-delete file, the deleted row's place in its data file, from 0. */
  public static final StoredColumn DELETE_POSITION =
      new StoredColumn(Integer.MAX_VALUE - 102, "pos", SqlType.BIGINT);

  /** An array's elements have its own field id plus this. */
  private static final int ELEMENT_ID_OFFSET = 1_000_000_000;

  private final int fieldId;
  private final String name;
  private final SqlType type;

  public StoredColumn(int fieldId, String name, SqlType type) {
    this.fieldId = fieldId;
    this.name = name;
    this.type = type;
  }

  public int fieldId() {
    return fieldId;
  }

  public String name() {
    return name;
  }

  public SqlType type() {
    return type;
  }

  /** What holds the values in a file: an array's elements, or else the column itself. */
  public StoredColumn leaf() {
    return type.isArray()
        ? new StoredColumn(fieldId + ELEMENT_ID_OFFSET, "element", type.element())
        : this;
  }
}
