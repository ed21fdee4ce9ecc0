//! Asking for slow work.
//!
//! A screen asks its `Context`, and keeps the [`Job`] that it gets. Every [`JobAnswer`] is offered
//! to every open screen, and only the job that asked can take it. Dropping a job, as leaving its
//! screen does, cancels what has not been started.

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::sync::{Arc, Weak};

use crate::store::Store;

/// Work whose answers are of type `T`. The default is none.
pub(crate) struct Job<T> {
    /// There is none once the last answer has come.
    ticket: Option<Arc<()>>,
    answers_left: usize,
    answer: PhantomData<fn() -> T>,
}

/// The job that some work is for.
#[derive(Clone, Debug)]
pub(crate) struct Owner(Weak<()>);

#[derive(Debug)]
pub(crate) struct JobAnswer {
    owner: Owner,
    /// There is none once its job has taken it.
    value: Option<Box<dyn Any + Send>>,
}

/// What the runtime is given to do.
pub(crate) enum Work {
    /// Steps that may run side by side. Each gives an answer.
    Think(Vec<Box<dyn FnOnce() -> JobAnswer + Send>>),
    /// It sees everything that was written before it was asked for.
    Read(Box<dyn FnOnce(&Store) -> JobAnswer + Send>),
    /// It is done even if its job has been dropped.
    Write(Box<dyn FnOnce(&Store) -> JobAnswer + Send>),
}

impl<T: Send + 'static> Job<T> {
    pub(super) fn expecting(answers: usize) -> Self {
        Self {
            ticket: (answers > 0).then(Arc::default),
            answers_left: answers,
            answer: PhantomData,
        }
    }

    /// One that is answered again and again, until it is dropped.
    pub(super) fn listening() -> Self {
        Self::expecting(usize::MAX)
    }

    pub(super) fn owner(&self) -> Owner {
        Owner(self.ticket.as_ref().map(Arc::downgrade).unwrap_or_default())
    }

    pub(super) fn is_running(&self) -> bool {
        self.ticket.is_some()
    }

    /// The answer's value, if it is to this job.
    pub(super) fn take(&mut self, answer: &mut JobAnswer) -> Option<T> {
        if !self.is_running() || !answer.owner.0.ptr_eq(&self.owner().0) {
            return None;
        }
        self.answers_left -= 1;
        self.ticket.take_if(|_| self.answers_left == 0);
        Some(*answer.value.take()?.downcast().expect("an answer is of its job's type"))
    }
}

impl Owner {
    pub(crate) fn is_waiting(&self) -> bool {
        self.0.strong_count() > 0
    }

    pub(crate) fn answer(&self, value: impl Any + Send) -> JobAnswer {
        JobAnswer { owner: self.clone(), value: Some(Box::new(value)) }
    }
}

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self { ticket: None, answers_left: 0, answer: PhantomData }
    }
}

impl<T> fmt::Debug for Job<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Job").field("answers_left", &self.answers_left).finish()
    }
}

impl fmt::Debug for Work {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Work")
    }
}
