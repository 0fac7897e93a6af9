package dev.freshet.schedule;

import com.cronutils.model.Cron;
import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.field.CronFieldName;
import com.cronutils.model.field.expression.Always;
import com.cronutils.model.field.expression.FieldExpression;
import com.cronutils.model.field.expression.On;
import com.cronutils.parser.CronParser;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.stream.Stream;

/**
 * When each business date is processed: at one time of the next day. A time that daylight saving
 * skips is taken that much later, and one that it repeats the first time. The library's own
 * calendar would leave out the former day, so it only parses.
 */
public final class BusinessCalendar {
  private final LocalTime time;
  private final ZoneId zone;

  public BusinessCalendar(LocalTime time, ZoneId zone) {
    this.time = time;
    this.zone = zone;
  }

  /** @throws IllegalArgumentException unless the expression fires exactly once a day */
  public static LocalTime timeOf(String expression) {
    Cron cron =
        new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX))
            .parse(expression);
    FieldExpression minute = cron.retrieve(CronFieldName.MINUTE).getExpression();
    FieldExpression hour = cron.retrieve(CronFieldName.HOUR).getExpression();
    boolean everyDay =
        Stream.of(CronFieldName.DAY_OF_MONTH, CronFieldName.MONTH, CronFieldName.DAY_OF_WEEK)
            .allMatch(field -> cron.retrieve(field).getExpression() instanceof Always);
    if (!(everyDay && minute instanceof On && hour instanceof On)) {
      throw new IllegalArgumentException("it must name one time of every day, as 0 2 * * * does");
    }
    return LocalTime.of(((On) hour).getTime().getValue(), ((On) minute).getTime().getValue());
  }

  public ZoneId zone() {
    return zone;
  }

  public Instant dueAt(LocalDate date) {
    return ZonedDateTime.of(date.plusDays(1), time, zone).toInstant();
  }

  /** The last date whose run is due by then. */
  public LocalDate latestDue(Instant now) {
    LocalDate date = latestEnded(now);
    while (dueAt(date).isAfter(now)) {
      date = date.minusDays(1);
    }
    return date;
  }

  /** The last date that is over by then. */
  public LocalDate latestEnded(Instant now) {
    return LocalDate.ofInstant(now, zone).minusDays(1);
  }

  public Instant endOf(LocalDate date) {
    return date.plusDays(1).atStartOfDay(zone).toInstant();
  }
}
