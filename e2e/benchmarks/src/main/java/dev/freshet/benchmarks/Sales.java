package dev.freshet.benchmarks;

import dev.freshet.e2e.support.EmbeddedFreshet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A warehouse in this process, with made-up sales, their shops, and ten bands of amounts. */
final class Sales implements AutoCloseable {
  private static final int SALES_PER_SHOP = 20;
  private static final int SALES_PER_CUSTOMER = 5;
  private static final int REGIONS = 10;
  private static final int DAYS = 365;
  private static final int MAX_AMOUNT = 10_000;
  private static final int ROWS_PER_STATEMENT = 30;

  private final EmbeddedFreshet freshet;
  private final int size;
  private final Random random = new Random(1);
  private int nextId;

  Sales(Path folder, int size) throws IOException {
    this.size = size;
    freshet = new EmbeddedFreshet(Files.createDirectories(folder));
    Path file = folder.resolve("rows.csv");
    load(
        file,
        "sales (id int PRIMARY KEY, shop int, customer int, region int, amount int, day date, note text)",
        size,
        row -> newSale("%d,%d,%d,%d,%d,%s,%s"));
    load(
        file,
        "shops (id int PRIMARY KEY, size int)",
        size / SALES_PER_SHOP,
        id -> id + "," + random.nextInt(MAX_AMOUNT));
    load(file, "bands (low int, high int)", 10, band -> band * 1000 + "," + (band + 1) * 1000);
  }

  private void load(Path file, String table, int count, IntFunction<String> line)
      throws IOException {
    Files.write(file, IntStream.range(0, count).mapToObj(line).collect(Collectors.toList()));
    freshet.execute("CREATE TABLE " + table);
    freshet.execute("COPY " + table.split(" ")[0] + " FROM 'rows.csv' WITH (FORMAT csv)");
  }

  private String newSale(String format) {
    int id = nextId++;
    return String.format(
        Locale.ROOT,
        format,
        id,
        random.nextInt(size / SALES_PER_SHOP),
        random.nextInt(size / SALES_PER_CUSTOMER),
        id % REGIONS,
        random.nextInt(MAX_AMOUNT),
        LocalDate.of(2021, 1, 1).plusDays(random.nextInt(DAYS)),
        "note " + random.nextInt(1000));
  }

  EmbeddedFreshet freshet() {
    return freshet;
  }

  /** Inserts, updates and deletes 30 sales each, from all over the table, and updates one shop. */
  void changeFewRows() {
    freshet.execute(
        "INSERT INTO sales VALUES " + few(() -> newSale("(%d, %d, %d, %d, %d, '%s', '%s')")));
    Supplier<String> anyId = () -> Integer.toString(random.nextInt(size));
    changeAmounts("id IN (" + few(anyId) + ")");
    freshet.execute("DELETE FROM sales WHERE id IN (" + few(anyId) + ")");
    freshet.execute(
        "UPDATE shops SET size = "
            + random.nextInt(MAX_AMOUNT)
            + " WHERE id = "
            + random.nextInt(size / SALES_PER_SHOP));
  }

  /** Updates one sale in so many. */
  void changeEvery(int stride) {
    changeAmounts("id % " + stride + " = " + random.nextInt(stride));
  }

  private void changeAmounts(String condition) {
    freshet.execute(
        "UPDATE sales SET amount = (amount + 3571) % " + MAX_AMOUNT + " WHERE " + condition);
  }

  private static String few(Supplier<String> item) {
    return Stream.generate(item).limit(ROWS_PER_STATEMENT).collect(Collectors.joining(", "));
  }

  @Override
  public void close() {
    freshet.close();
  }
}
