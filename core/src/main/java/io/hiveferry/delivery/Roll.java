package io.hiveferry.delivery;

import static io.hiveferry.error.ErrorCode.DELIVERY_INCOMPLETE;

import io.hiveferry.error.FerryException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The roll call of a run's markers: it passes only if every task has answered with whole files. */
final class Roll {
  private final Run run;
  private final List<Marker> markers;

  Roll(Run run, List<Marker> markers) {
    this.run = run;
    this.markers = new ArrayList<>(markers);
    this.markers.sort(Comparator.comparing(Marker::slot, TaskSlot.ORDER));
  }

  void requireEveryTask() {
    markers.stream()
        .map(Marker::slot)
        .collect(Collectors.groupingBy(TaskSlot::stage))
        .forEach(Roll::requireEveryTaskOf);
    if (run.chunks() != DeliverySettings.AUTO && markers.size() != run.chunks()) {
      throw new FerryException(
          DELIVERY_INCOMPLETE,
          "the tasks wrote " + markers.size() + " files where ferry.chunks is " + run.chunks());
    }
  }

  void requireWholeFiles(Listing listing) {
    for (int chunk = 0; chunk < markers.size(); chunk++) {
      Marker marker = markers.get(chunk);
      Optional<Long> size =
          run.hiddenNames().includes(marker.file())
              ? listing.sizeOf(marker.file(), marker.bytes())
              : Optional.empty();
      if (!size.equals(Optional.of(marker.bytes()))) {
        throw new FerryException(
            DELIVERY_INCOMPLETE,
            String.format(
                "the server has %s of the %d bytes sent for %s",
                size.map(String::valueOf).orElse("none"), marker.bytes(), finalName(chunk)));
      }
    }
  }

  List<Journal.Rename> renames() {
    List<Journal.Rename> renames = new ArrayList<>();
    for (Marker marker : markers) {
      renames.add(new Journal.Rename(marker.file(), finalName(renames.size()), marker.bytes()));
    }
    return renames;
  }

  RowTally rows() {
    RowTally rows = new RowTally();
    markers.forEach(marker -> rows.addAll(marker.rows()));
    return rows;
  }

  private String finalName(int chunk) {
    return run.names().nameOf(run.id(), chunk, markers.size());
  }

  private static void requireEveryTaskOf(String stage, List<TaskSlot> slots) {
    long answered = slots.stream().map(TaskSlot::task).distinct().count();
    for (TaskSlot slot : slots) {
      if (slot.tasks() != answered) {
        throw new FerryException(
            DELIVERY_INCOMPLETE,
            answered + " of the " + slot.tasks() + " tasks of " + stage + " finished a file");
      }
    }
  }
}
