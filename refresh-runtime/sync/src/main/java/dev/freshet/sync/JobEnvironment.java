package dev.freshet.sync;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.secret.Credentials;
import dev.freshet.sync.files.FolderSource;
import dev.freshet.sync.mapping.ExpressionPlanner;
import dev.freshet.sync.mapping.Mapper;
import dev.freshet.sync.mapping.Zones;
import dev.freshet.sync.source.Connector;
import dev.freshet.sync.source.Source;
import dev.freshet.sync.source.SourceContext;
import dev.freshet.sync.spec.SourceSpec;
import dev.freshet.sync.spec.SyncSpec;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** What the process that runs a job gives it. */
public final class JobEnvironment {
  final ImportFolder imports;
  final ZoneId zone;
  final ExpressionPlanner planner;
  private final Function<String, Map<String, String>> secrets;

  /**
   * @param zone the warehouse's
   * @param secrets gives the keys of a Secret by its name, and throws if there is none
   */
  public JobEnvironment(
      ImportFolder imports,
      ZoneId zone,
      ExpressionPlanner planner,
      Function<String, Map<String, String>> secrets) {
    this.imports = imports;
    this.zone = zone;
    this.planner = planner;
    this.secrets = secrets;
  }

  List<Mapper> mappersFor(SyncSpec spec) {
    return spec.targets().stream()
        .map(target -> new Mapper(target, planner, zonesOf(spec)))
        .collect(Collectors.toList());
  }

  Source sourceFor(String warehouseId, String jobName, SyncSpec spec, SourceContext.Mode mode) {
    Supplier<Credentials> credentials =
        () ->
            spec.source()
                .secretName()
                .map(name -> new Credentials(name, secrets.apply(name)))
                .orElse(Credentials.NONE);
    SourceContext context =
        new SourceContext(warehouseId, jobName, spec, mode, zonesOf(spec), credentials);
    SourceSpec.Kind kind = spec.source().kind();
    if (kind == SourceSpec.Kind.FILES) {
      return new FolderSource(context, imports::resolve);
    }
    for (Connector connector : ServiceLoader.load(Connector.class)) {
      if (connector.kind() == kind) {
        return connector.create(context);
      }
    }
    throw new FreshetException(
        SqlState.FEATURE_NOT_SUPPORTED, "this build of Freshet has no connector for " + kind);
  }

  private Zones zonesOf(SyncSpec spec) {
    return new Zones(zone, spec.source().zone().orElse(zone));
  }
}
