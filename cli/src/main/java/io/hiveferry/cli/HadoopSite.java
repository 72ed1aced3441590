package io.hiveferry.cli;

import io.hiveferry.action.ActionContext;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** The cluster that HADOOP_CONF_DIR describes, or else the local disk. */
final class HadoopSite {
  private static final List<String> SITES = List.of("core", "hdfs", "yarn", "mapred");

  private HadoopSite() {}

  static Configuration configuration(Map<String, String> overrides) {
    Configuration configuration = new Configuration();
    String folder = System.getenv("HADOOP_CONF_DIR");
    for (String site : StringUtils.isBlank(folder) ? List.<String>of() : SITES) {
      File file = new File(folder, site + "-site.xml");
      if (file.isFile()) {
        configuration.addResource(new Path(file.toURI()));
      }
    }
    overrides.forEach(configuration::set);
    UserGroupInformation.setConfiguration(configuration);
    return configuration;
  }

  static Path stateFolder(Configuration configuration, @Nullable String given) throws IOException {
    return given == null ? ActionContext.usualStateFolder(configuration) : new Path(given);
  }
}
