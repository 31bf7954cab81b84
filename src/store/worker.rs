//! The thread that does all writing. What it cannot write, it keeps and tries again.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::mem::{self, Discriminant};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use rusqlite::{Connection, TransactionBehavior};

use super::database::{self, Database, MIGRATIONS};
use super::frames::{self, FrameWriter};
use super::lock::HistoryLock;
use super::{FileLink, HistoryId, Standing, StoreError, Summary, histories, rescue};
use crate::puzzle::Puzzle;
use crate::stack::Update;

/// How long to wait before trying a failed write again, or syncing one that succeeded.
const REST: Duration = Duration::from_secs(2);
/// Keeps a transaction short, so that a kill loses little and other processes get their turn.
const MOST_WRITES_AT_ONCE: usize = 256;

pub enum Job {
    Write(HistoryId, Write),
    /// Runs once every earlier write has been tried.
    Run(Box<dyn FnOnce(&mut Worker) + Send>),
}

pub enum Write {
    /// Starts a history. Only a solver's has a content key.
    Begin(Option<String>),
    Frames(Update<Option<Puzzle>>),
    File(FileLink),
    ContentKey(String),
    Record(String, Standing),
    Close,
}

struct OpenHistory {
    _lock: HistoryLock,
    writer: FrameWriter,
}

pub struct Worker {
    pub folder: PathBuf,
    database: Option<Database>,
    open: HashMap<HistoryId, OpenHistory>,
    pending: VecDeque<(HistoryId, Write)>,
    failed_at: Option<Instant>,
    /// Set once nothing more can be stored in this run.
    given_up: Option<StoreError>,
    unsynced_since: Option<Instant>,
    notices: async_channel::Sender<StoreError>,
    told: Vec<Discriminant<StoreError>>,
}

impl Worker {
    pub fn new(folder: PathBuf, notices: async_channel::Sender<StoreError>) -> Self {
        Self {
            folder,
            database: None,
            open: HashMap::new(),
            pending: VecDeque::new(),
            failed_at: None,
            given_up: None,
            unsynced_since: None,
            notices,
            told: Vec::new(),
        }
    }

    /// Works until the last sender is gone. Failures reach the user as notices.
    pub fn run(mut self, jobs: &Receiver<Job>) {
        loop {
            let first = if self.pending.is_empty() && self.unsynced_since.is_none() {
                jobs.recv().map_err(RecvTimeoutError::from)
            } else {
                jobs.recv_timeout(REST)
            };
            let first = match first {
                Ok(job) => job,
                Err(reason) => {
                    let _ = self.flush();
                    match reason {
                        RecvTimeoutError::Timeout => continue,
                        RecvTimeoutError::Disconnected => return,
                    }
                }
            };
            let batch = [first].into_iter().chain(jobs.try_iter());
            for job in batch.take(MOST_WRITES_AT_ONCE) {
                match job {
                    Job::Write(id, write) => self.pending.push_back((id, write)),
                    Job::Run(task) => {
                        let _ = self.commit();
                        task(&mut self);
                    }
                }
            }
            let has_rested = |since: Instant| since.elapsed() > REST;
            if self.unsynced_since.is_some_and(has_rested) {
                let _ = self.flush();
            } else if self.failed_at.is_none_or(has_rested) {
                let _ = self.commit();
            }
        }
    }

    /// Succeeds only if everything sent so far is on the disk.
    pub fn flush(&mut self) -> Result<(), StoreError> {
        let mut committed = self.commit();
        if committed.is_ok() && !self.open.is_empty() {
            // With nothing left to write, the file may still have gone.
            committed = self.with_database(|_| Ok(()));
        }
        if self.unsynced_since.take().is_some() {
            // The log is synced before anything is copied from it, and holds it all if that fails.
            let _ = self.with_database(|database| database.sync());
        }
        committed
    }

    fn commit(&mut self) -> Result<(), StoreError> {
        while !self.pending.is_empty() {
            let count = self.pending.len().min(MOST_WRITES_AT_ONCE);
            let written = self.attempt(|worker| worker.write_first(count));
            if written.is_err() {
                self.failed_at = Some(Instant::now());
                for history in self.open.values_mut() {
                    history.writer = FrameWriter::default();
                }
                if self.given_up.is_some() {
                    self.pending.clear();
                }
            }
            let has_forgotten = written?;
            for (id, write) in self.pending.drain(..count) {
                if matches!(write, Write::Close) {
                    self.open.remove(&id);
                }
            }
            self.failed_at = None;
            self.unsynced_since.get_or_insert_with(Instant::now);
            if has_forgotten {
                let _ = self.with_database(|database| database.scrub());
            }
        }
        self.given_up.clone().map_or(Ok(()), Err)
    }

    /// Writes pending changes in one transaction. Returns whether any deleted frames.
    fn write_first(&mut self, count: usize) -> Result<bool, StoreError> {
        let database = self.database.as_mut().ok_or(StoreError::Damaged)?;
        let transaction =
            (database.connection).transaction_with_behavior(TransactionBehavior::Immediate)?;
        let mut latest = HashMap::new();
        let mut closed = Vec::new();
        let mut has_forgotten = false;
        for &(id, ref write) in self.pending.iter().take(count) {
            let history = hold(&mut self.open, &self.folder, id)?;
            match write {
                Write::Begin(key) => histories::insert(&transaction, id, key.as_deref())?,
                Write::Frames(update) => {
                    if update.restarted {
                        has_forgotten |= frames::delete_all(&transaction, id)? > 0;
                        history.writer = FrameWriter::default();
                    }
                    for frame in &update.frames {
                        history.writer.write(&transaction, id, frame)?;
                    }
                    latest.insert(id, update);
                }
                Write::File(file) => histories::set_file(&transaction, id, file)?,
                Write::ContentKey(key) => histories::set_content_key(&transaction, id, key)?,
                Write::Record(json, standing) => {
                    histories::set_record(&transaction, id, json, *standing)?;
                }
                Write::Close => closed.push(id),
            }
        }
        for (id, update) in latest {
            if let Some(puzzle) = &update.current {
                histories::set_place(&transaction, id, update.place, &Summary::of(puzzle))?;
            }
        }
        for id in closed {
            histories::delete_if_idle(&transaction, id)?;
        }
        transaction.commit()?;
        Ok(has_forgotten)
    }

    pub fn with_connection<T>(
        &mut self,
        work: impl Fn(&Connection) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        self.with_database(|database| work(&database.connection))
    }

    pub fn with_database<T>(
        &mut self,
        work: impl Fn(&mut Database) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        self.attempt(|worker| work(worker.database.as_mut().ok_or(StoreError::Damaged)?))
    }

    /// Makes this process the only writer of a history.
    pub fn claim(&mut self, id: HistoryId) -> Result<(), StoreError> {
        if self.open.contains_key(&id) {
            return Err(StoreError::InUse);
        }
        hold(&mut self.open, &self.folder, id).map(drop)
    }

    pub fn release(&mut self, id: HistoryId) {
        self.open.remove(&id);
    }

    /// Does work that needs the database open, and deals with what that may reveal.
    fn attempt<T>(
        &mut self,
        work: impl Fn(&mut Self) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        if let Some(reason) = &self.given_up {
            return Err(reason.clone());
        }
        let was_in_use = !self.open.is_empty();
        let open_and_work = |worker: &mut Self| {
            if (worker.database.as_ref()).is_some_and(|database| !database.is_in_place()) {
                if was_in_use {
                    return Err(StoreError::Unwritable(tr!("its file was moved or deleted")));
                }
                worker.database = None;
            }
            if worker.database.is_none() {
                worker.database = Some(Database::open(&worker.folder, MIGRATIONS)?);
            }
            work(worker)
        };
        let mut outcome = open_and_work(self);
        // An open history reads its past from the damaged file, which has to stay until it closes.
        if matches!(outcome, Err(StoreError::Damaged)) && !was_in_use {
            outcome = self.start_afresh().and_then(|()| open_and_work(self));
        }
        if let Err(error) = &outcome {
            if *error == StoreError::Damaged {
                database::mark_damaged(&self.folder);
            }
            if matches!(error, StoreError::Damaged | StoreError::TooNew) {
                self.given_up = Some(error.clone());
            }
            if *error != StoreError::Unreadable {
                self.tell(error.clone());
            }
        }
        outcome
    }

    fn start_afresh(&mut self) -> Result<(), StoreError> {
        self.database = None;
        let aside = database::set_aside(&self.folder)?;
        self.tell(StoreError::SetAside(aside.join(database::FILE_NAME)));
        let database = self
            .database
            .insert(Database::open(&self.folder, MIGRATIONS)?);
        // Whatever cannot be copied is still in the old file.
        let _ = rescue::salvage(&aside, &mut database.connection);
        Ok(())
    }

    fn tell(&mut self, notice: StoreError) {
        if !self.told.contains(&mem::discriminant(&notice)) {
            self.told.push(mem::discriminant(&notice));
            let _ = self.notices.try_send(notice);
        }
    }
}

fn hold<'a>(
    open: &'a mut HashMap<HistoryId, OpenHistory>,
    folder: &std::path::Path,
    id: HistoryId,
) -> Result<&'a mut OpenHistory, StoreError> {
    Ok(match open.entry(id) {
        Entry::Occupied(held) => held.into_mut(),
        Entry::Vacant(free) => free.insert(OpenHistory {
            _lock: HistoryLock::take(folder, id)?,
            writer: FrameWriter::default(),
        }),
    })
}
