package dev.freshet.sqllogictest;

import dev.freshet.e2e.support.Sql;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A statement that must succeed, or a query with its recorded answer. */
final class Entry {
  private static final String ANSWER_MARK = "----";

  /** As in {@code statement ok} and {@code query ITT rowsort}. */
  private final String[] header;

  private final String sql;
  private final List<String> answer;

  private Entry(String text) {
    List<String> lines = text.lines().collect(Collectors.toList());
    header = lines.get(0).split(" ");
    int mark = lines.contains(ANSWER_MARK) ? lines.indexOf(ANSWER_MARK) : lines.size();
    sql = String.join("\n", lines.subList(1, mark));
    answer = lines.subList(Math.min(mark + 1, lines.size()), lines.size());
  }

  static List<Entry> readAll(String file) throws IOException {
    try (InputStream in = Entry.class.getResourceAsStream("/test/" + file + ".test")) {
      return Arrays.stream(new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\n\n+"))
          .filter(text -> !text.startsWith("hash-threshold"))
          .map(Entry::new)
          .collect(Collectors.toList());
    }
  }

  boolean isQuery() {
    return header[0].equals("query");
  }

  String sql() {
    return sql;
  }

  /** A long answer is recorded as the hash of its values. */
  boolean isAnsweredBy(List<List<String>> rows) throws NoSuchAlgorithmException {
    List<String> values = values(rows);
    MessageDigest md5 = MessageDigest.getInstance("MD5");
    values.forEach(value -> md5.update((value + "\n").getBytes(StandardCharsets.UTF_8)));
    String hashed =
        String.format("%d values hashing to %032x", values.size(), new BigInteger(1, md5.digest()));
    return answer.equals(values) || answer.equals(List.of(hashed));
  }

  /** The values of a result, spelled and sorted as the file has them. */
  List<String> values(List<List<String>> rows) {
    List<List<String>> spelled = new ArrayList<>();
    for (List<String> row : rows) {
      spelled.add(
          row.stream().map(value -> Objects.toString(value, "NULL")).collect(Collectors.toList()));
    }
    String order = header[2];
    Stream<String> values =
        (order.equals("rowsort") ? Sql.sorted(spelled) : spelled).stream().flatMap(List::stream);
    return (order.equals("valuesort") ? values.sorted() : values).collect(Collectors.toList());
  }
}
