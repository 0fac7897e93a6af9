package dev.freshet.sync.spec;

/** How a file or a message is written. */
public enum RecordFormat {
  CSV("Csv"),
  JSON("Json"),
  DEBEZIUM_JSON("DebeziumJson"),
  CANAL_JSON("CanalJson"),
  PARQUET("Parquet");

  private final String spelling;

  RecordFormat(String spelling) {
    this.spelling = spelling;
  }

  @Override
  public String toString() {
    return spelling;
  }
}
