package dev.freshet.data.csv;

import dev.freshet.data.error.FreshetException;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds a file's header row and its delimiter among the first records. Rows above it are passed
 * over only on clear evidence, since passing over data would lose it without a word.
 */
final class HeaderSearch {
  private static final int SAMPLE_RECORDS = 20;

  private final CsvOptions options;
  private final List<CsvHeader> sample = new ArrayList<>();
  private int headerIndex;

  private HeaderSearch(InputWindow window, CsvOptions options) {
    this.options = options;
    RecordScanner scanner = new RecordScanner(window.sample(), options, InputEnd.FINAL);
    boolean more = true;
    while (more && sample.size() < SAMPLE_RECORDS) {
      more = sampleNext(scanner);
    }
  }

  /**
   * The row that names every expected column. If none are expected, the first with several fields.
   * Failing that, the first that is not blank.
   */
  static HeaderSearch run(InputWindow window, CsvOptions options, List<String> expected) {
    List<HeaderSearch> searches = new ArrayList<>();
    for (CsvOptions candidate : options.delimiterCandidates()) {
      HeaderSearch search = new HeaderSearch(window, candidate);
      if (search.findByNames(expected)) {
        return search;
      }
      searches.add(search);
    }
    HeaderSearch best = searches.get(0);
    best.headerIndex = best.firstWithAtLeast(1);
    if (expected.size() != 1) {
      int bestWidth = 0;
      for (HeaderSearch search : searches) {
        int index = search.firstWithAtLeast(expected.isEmpty() ? 2 : 1);
        int width = search.steadyWidthFrom(index);
        if (width > bestWidth) {
          best = search;
          best.headerIndex = index;
          bestWidth = width;
        }
      }
    }
    return best;
  }

  /** The options to read the file with. */
  CsvOptions options() {
    return options;
  }

  int recordsAboveHeader() {
    return headerIndex == sample.size() ? 0 : headerIndex;
  }

  /** A record that cannot be split ends the sample: the delimiter may be wrong, or the cut. */
  private boolean sampleNext(RecordScanner scanner) {
    try {
      return scanner.next() && sample.add(new CsvHeader(scanner.fields().texts()));
    } catch (FreshetException leftToTheReader) {
      return false;
    }
  }

  private boolean findByNames(List<String> expected) {
    int widestAbove = 0;
    for (headerIndex = 0; headerIndex < sample.size() && !expected.isEmpty(); headerIndex++) {
      CsvHeader row = sample.get(headerIndex);
      int width = row.columnNames().size();
      if (width > widestAbove
          && expected.stream().allMatch(name -> row.fieldsOf(name).length > 0)) {
        return true;
      }
      widestAbove = Math.max(widestAbove, width);
    }
    return false;
  }

  private int firstWithAtLeast(int filledFields) {
    int index = 0;
    while (index < sample.size() && sample.get(index).columnNames().size() < filledFields) {
      index++;
    }
    return index;
  }

  /** The fields of a row, if there are several and most rows below it have as many; else 0. */
  private int steadyWidthFrom(int index) {
    int width = index < sample.size() ? sample.get(index).size() : 0;
    int lead = 0;
    for (int below = index + 1; below < sample.size(); below++) {
      if (!sample.get(below).columnNames().isEmpty()) {
        lead += sample.get(below).size() == width ? 1 : -1;
      }
    }
    boolean belowTitles = index > firstWithAtLeast(1);
    return width > 1 && lead >= (belowTitles ? 1 : 0) ? width : 0;
  }
}
