package io.hiveferry.sandbox.oozie;

import java.util.List;
import java.util.Map;

/**
 * The cluster that an Oozie serves.
 *
 * @param site the settings of its clients
 * @param classPath what is installed on its nodes
 * @param jvmArguments for the Oozie server and its launchers
 */
public record Hadoop(Map<String, String> site, String classPath, List<String> jvmArguments) {
  public String nameNode() {
    return String.valueOf(site.get("fs.defaultFS"));
  }

  public String resourceManager() {
    return String.valueOf(site.get("yarn.resourcemanager.address"));
  }
}
