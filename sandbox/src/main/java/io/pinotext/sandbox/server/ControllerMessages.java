package io.pinotext.sandbox.server;

import java.util.List;
import java.util.Objects;
import org.apache.helix.NotificationContext;
import org.apache.helix.messaging.handling.HelixTaskResult;
import org.apache.helix.messaging.handling.MessageHandler;
import org.apache.helix.messaging.handling.MultiTypeMessageHandlerFactory;
import org.apache.helix.model.Message;
import org.apache.pinot.common.messages.ForceCommitMessage;
import org.apache.pinot.common.messages.SegmentRefreshMessage;
import org.apache.pinot.common.messages.SegmentReloadMessage;
import org.apache.pinot.common.messages.TableConfigSchemaRefreshMessage;
import org.apache.pinot.common.messages.TableDeletionMessage;
import org.apache.pinot.segment.local.data.manager.TableDataManager;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries out what the controller asks of a server outside the segment state model. */
final class ControllerMessages implements MultiTypeMessageHandlerFactory {
  private static final Logger LOG = LoggerFactory.getLogger(ControllerMessages.class);

  private final Tables tables;

  ControllerMessages(Tables tables) {
    this.tables = tables;
  }

  @Override
  public MessageHandler createHandler(Message message, NotificationContext context) {
    return new MessageHandler(message, context) {
      @Override
      public HelixTaskResult handleMessage() {
        HelixTaskResult result = new HelixTaskResult();
        try {
          handle(message);
          result.setSuccess(true);
        } catch (Exception e) {
          onError(e, ErrorCode.ERROR, ErrorType.INTERNAL);
          result.setException(e);
        }
        return result;
      }

      @Override
      public void onError(Exception e, ErrorCode code, ErrorType type) {
        LOG.error("{} failed for {}", message.getMsgSubType(), message.getResourceName(), e);
      }
    };
  }

  @Override
  public List<String> getMessageTypes() {
    return List.of(Message.MessageType.USER_DEFINE_MSG.name());
  }

  @Override
  public void reset() {}

  private void handle(Message message) throws Exception {
    String table = message.getResourceName();
    LOG.info("Handling {} for {}", message.getMsgSubType(), table);
    switch (message.getMsgSubType()) {
      case SegmentRefreshMessage.REFRESH_SEGMENT_MSG_SUB_TYPE ->
          tables.replaceSegment(table, message.getPartitionName());
      case SegmentReloadMessage.RELOAD_SEGMENT_MSG_SUB_TYPE ->
          reload(table, new SegmentReloadMessage(message));
      case TableDeletionMessage.DELETE_TABLE_MSG_SUB_TYPE ->
          tables.deleteTable(table, message.getCreateTimeStamp());
      case TableConfigSchemaRefreshMessage.REFRESH_TABLE_CONFIG_AND_SCHEMA ->
          tables.ifOpen(table, TableDataManager::fetchIndexLoadingConfig);
      case ForceCommitMessage.FORCE_COMMIT_MSG_SUB_TYPE -> {
        ForceCommitMessage commit = new ForceCommitMessage(message);
        tables.forceCommit(commit.getTableName(), commit.getSegmentNames());
      }
      default -> LOG.info("The sandbox ignores {}", message.getMsgSubType());
    }
  }

  private void reload(String table, SegmentReloadMessage message) throws Exception {
    String job = Objects.requireNonNullElse(message.getReloadJobId(), message.getMsgId());
    List<String> segments = message.getSegmentList();
    if (segments == null || segments.isEmpty()) {
      tables.reloadAllSegments(table, message.shouldForceDownload(), job);
    } else {
      tables.reloadSegments(table, segments, message.shouldForceDownload(), job);
    }
  }
}
