package io.pinotext.sandbox.server;

import org.apache.helix.NotificationContext;
import org.apache.helix.model.Message;
import org.apache.helix.participant.statemachine.StateModel;
import org.apache.helix.participant.statemachine.StateModelFactory;
import org.apache.helix.participant.statemachine.StateModelInfo;
import org.apache.helix.participant.statemachine.Transition;

/**
 * Takes one segment to the state that Helix asks for. Public because Helix calls it by reflection.
 */
@StateModelInfo(
    states = {"OFFLINE", "CONSUMING", "ONLINE", "DROPPED"},
    initialState = "OFFLINE")
public final class SegmentStates extends StateModel {
  private final Tables tables;

  private SegmentStates(Tables tables) {
    this.tables = tables;
  }

  static StateModelFactory<SegmentStates> factory(Tables tables) {
    return new StateModelFactory<>() {
      @Override
      public SegmentStates createNewStateModel(String table, String segment) {
        return new SegmentStates(tables);
      }
    };
  }

  @Transition(from = "*", to = "*")
  public void move(Message message, NotificationContext context) throws Exception {
    String table = message.getResourceName();
    String segment = message.getPartitionName();
    boolean wasConsuming = message.getFromState().equals("CONSUMING");
    switch (message.getToState()) {
      case "CONSUMING" -> tables.addConsumingSegment(table, segment);
      case "ONLINE" -> tables.addOnlineSegment(table, segment);
      case "OFFLINE" -> {
        tables.offloadSegment(table, segment);
        if (wasConsuming) {
          tables.ifOpen(table, manager -> manager.onConsumingToOffline(segment));
        }
      }
      case "DROPPED" -> {
        tables.deleteSegment(table, segment);
        if (wasConsuming) {
          tables.ifOpen(table, manager -> manager.onConsumingToDropped(segment));
        }
      }
      default -> throw new IllegalArgumentException("Unknown state " + message.getToState());
    }
  }
}
