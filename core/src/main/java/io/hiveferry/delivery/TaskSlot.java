package io.hiveferry.delivery;

import io.hiveferry.setting.Fields;
import java.util.Comparator;

/** One file's place in a job. Every attempt at a task fills the same slots. */
public final class TaskSlot {
  static final Comparator<TaskSlot> ORDER =
      Comparator.comparing(TaskSlot::stage)
          .thenComparingInt(TaskSlot::task)
          .thenComparingInt(slot -> slot.file);

  private final String stage;
  private final int task;
  private final int tasks;
  private final int file;

  /**
   * Describes a slot.
   *
   * @param stage names a group of like tasks, such as a Tez vertex
   * @param tasks how many tasks the stage has
   * @param file counts the files of this task from 0
   */
  public TaskSlot(String stage, int task, int tasks, int file) {
    this.stage = stage;
    this.task = task;
    this.tasks = tasks;
    this.file = file;
  }

  static TaskSlot readFrom(Fields fields) {
    return new TaskSlot(
        fields.text("stage"),
        (int) fields.number("task"),
        (int) fields.number("tasks"),
        (int) fields.number("file"));
  }

  void writeTo(Fields fields) {
    fields.put("stage", stage).put("task", task).put("tasks", tasks).put("file", file);
  }

  String stage() {
    return stage;
  }

  int task() {
    return task;
  }

  int tasks() {
    return tasks;
  }

  String key() {
    return HiddenNames.digest(stage) + "-" + task + "-" + file;
  }
}
